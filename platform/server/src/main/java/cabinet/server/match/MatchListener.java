package cabinet.server.match;

import cabinet.engine.match.Match;
import java.util.concurrent.CompletableFuture;

/** Where matches are recorded. It is called from their threads, so nothing here may block. */
public interface MatchListener {
    /** On the match's thread, just before play begins: the moment to start listening to the engine. */
    void starting(String matchId, GameVersion gameVersion, Match match);

    /** On the match's thread, once play has begun. */
    void started(MatchReport report);

    /**
     * Once for each match, on its own thread or, if that is stuck, another. A match that crashed early may not have
     * been {@link #started}. Completes when the result would survive a crash of the host.
     */
    CompletableFuture<Void> ended(MatchReport report);
}
