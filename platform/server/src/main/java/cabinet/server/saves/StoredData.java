package cabinet.server.saves;

import cabinet.engine.rules.SavedField;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.SavedCopy;
import cabinet.wire.JoinError;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One person's row for one game type.
 *
 * @param matchId the match that last had it, as of that tick
 * @param inUse whether the person is connected to that match
 */
public record StoredData(
        ObjectNode fields, long revision, @Nullable String matchId, int tick, boolean inUse) {
    static StoredData none() {
        return new StoredData(JsonNodeFactory.instance.objectNode(), 0, null, 0, false);
    }

    /** Whether this match could have it now. */
    public boolean isFreeFor(@Nullable String match) {
        return !inUse || (match != null && match.equals(matchId));
    }

    public StoredData asIfFree() {
        return new StoredData(fields, revision, matchId, tick, false);
    }

    /** Refuses if the person is playing in another match, or a version with these fields cannot read it. */
    public SavedCopy copyFor(@Nullable String match, List<SavedField> declared) {
        if (!isFreeFor(match)) {
            throw RequestRefusal.of(
                            JoinError.ALREADY_STARTED,
                            "you are playing this game in another tab or on another device; leave that match first")
                    .with("reason", "playing-elsewhere")
                    .with("matchId", matchId);
        }
        SavedField.objectionTo(fields, declared).ifPresent(objection -> {
            throw RequestRefusal.of(
                            JoinError.ALREADY_STARTED,
                            "this version of the game cannot read your saved data (" + objection
                                    + "); it is kept as it is, so tell the host's admin")
                    .with("reason", "unreadable-data");
        });
        return new SavedCopy(fields, revision);
    }
}
