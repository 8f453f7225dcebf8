package cabinet.server.journal;

import cabinet.server.match.OpenMatch;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the database knows of a journal.
 *
 * @param node its owner, if it has one
 * @param resumes how often it was taken up since its match last played on
 * @param strikes how often in that time a host died while its game's code ran
 * @param sleeper the match, while it sleeps
 */
public record JournalRow(
        String matchId,
        State state,
        @Nullable String node,
        int epoch,
        int resumes,
        int strikes,
        @Nullable OpenMatch sleeper) {
    /** Why a journal is kept. */
    public enum State {
        /** Its match is being played, or is about to be resumed. */
        LIVE,
        ASLEEP,
        CRASHED;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
