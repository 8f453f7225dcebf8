package cabinet.server.match;

import cabinet.engine.record.JournalEntry;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** One match's journal, while this host plays the match. Any thread may call, and nothing waits for a disk. */
public interface MatchJournal {
    /** Whether this host may play the match. */
    enum Ownership {
        SURE,
        /** The other nodes may have heard nothing of this one for long enough to take over. */
        UNSURE,
        LOST
    }

    /** Begins the journals of new matches. */
    interface Source {
        MatchJournal open(MatchNote.Opened opened);
    }

    /** Does nothing once the journal is closed. */
    void write(JournalEntry entry);

    void note(MatchNote note);

    /** Completes once all so far would survive a kill, or within a second if the store is failing. */
    CompletableFuture<Void> flush();

    Ownership ownership();

    /** How many times the match has changed hands. */
    int epoch();

    /** False once the journal had to be deleted. The match can then neither be resumed nor sleep. */
    boolean isKept();

    /** Has it deleted, while its match plays on. */
    void drop();

    /** Says that the match has played on since it was resumed, and so is not what took its last host down. */
    void clearSuspicion();

    /** Closes the journal of a match that is over. That of a match which never started goes at once. */
    void finish();

    /** Closes the journal, for any host to resume. */
    void release();

    /** The same, but it counts toward the resumes after which a match that never plays on is given up. */
    void releaseAfterFailure();

    /** Closes the journal until a player wakes the match. */
    void sleep(OpenMatch match, Duration longest);
}
