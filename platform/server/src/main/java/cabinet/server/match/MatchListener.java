package cabinet.server.match;

import cabinet.engine.match.Match;
import cabinet.engine.record.Tape;
import java.util.concurrent.CompletableFuture;

/** Where matches are recorded. It is called from their threads, so nothing here may block. */
public interface MatchListener {
    /** On the match's thread, just before play begins: the moment to start listening to the engine. A resumed match
     * begins again, with a later {@linkplain MatchJournal#epoch epoch}, and may be kept waiting here. */
    void starting(String matchId, int epoch, GameVersion gameVersion, Match match);

    /** On the match's thread, once play has begun or has been resumed. */
    void started(MatchReport report);

    /**
     * Once for each match, on its own thread or, if that is stuck, another. A match that crashed early may not have
     * been {@link #started}. Completes when the result would survive a crash of the host.
     */
    CompletableFuture<Void> ended(MatchReport report);

    /** On the match's thread, as a person's stay in an endless match begins or is resumed. Returns where its tape goes. */
    Tape.Sink stayBegan(String stayId, String matchId, int epoch, GameVersion gameVersion);

    /** Its tape is finished. It may be told twice, after a restart. Completes as {@link #ended} does. */
    CompletableFuture<Void> stayEnded(MatchReport report);

    /**
     * In place of {@link #ended}, for a match that leaves this host without a result.
     *
     * @param caughtUp false if it left before its rerun had reached the end of its journal
     */
    void setAside(String matchId, boolean caughtUp);
}
