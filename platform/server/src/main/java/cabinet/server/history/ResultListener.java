package cabinet.server.history;

import org.jdbi.v3.core.Handle;

/** Hears of a match's result within the transaction that stores it, and again if its outcome changes. */
@FunctionalInterface
public interface ResultListener {
    ResultListener NONE = (sql, matchId) -> {};

    void stored(Handle sql, String matchId);
}
