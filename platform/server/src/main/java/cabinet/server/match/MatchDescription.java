package cabinet.server.match;

import cabinet.engine.Occasion;
import java.security.SecureRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed about a match from the moment it is opened.
 *
 * @param room the private room's code; null for a public match
 * @param ranked whether a queue has paired its people
 * @param arrangedFor how many people it is for, who have their seats from the first; 0 if it is for whoever comes
 */
public record MatchDescription(
        String matchId, GameVersion gameVersion, @Nullable String room, long seed, boolean ranked, int arrangedFor) {
    /** A match that has never been played, with an ID and a seed of its own. */
    public static MatchDescription fresh(
            GameVersion gameVersion, @Nullable String room, boolean ranked, int arrangedFor) {
        return new MatchDescription(
                UUID.randomUUID().toString(), gameVersion, room, new SecureRandom().nextLong(), ranked, arrangedFor);
    }

    /** A public match is listed in the lobby, is filled by quick play, and starts by itself. */
    public boolean isPublic() {
        return room == null;
    }

    /** Such a match takes nobody else, starts once all are connected, and is called off if one does not come. */
    public boolean isArranged() {
        return arrangedFor > 0;
    }

    Occasion occasion() {
        if (ranked) return Occasion.RANKED;
        return isPublic() ? Occasion.PUBLIC : Occasion.PRIVATE;
    }
}
