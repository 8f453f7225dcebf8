package cabinet.server.match;

import cabinet.engine.Occasion;
import java.security.SecureRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed about a match from the moment it is opened.
 *
 * @param room the private room's code; null for a public match
 * @param ranked whether it is for the people that a queue has paired, and nobody else
 */
public record MatchDescription(
        String matchId, GameVersion gameVersion, @Nullable String room, long seed, boolean ranked) {
    /** A match that has never been played, with an ID and a seed of its own. */
    public static MatchDescription fresh(GameVersion gameVersion, @Nullable String room, boolean ranked) {
        return new MatchDescription(
                UUID.randomUUID().toString(), gameVersion, room, new SecureRandom().nextLong(), ranked);
    }

    /** A public match is listed in the lobby, is filled by quick play, and starts by itself. */
    public boolean isPublic() {
        return room == null;
    }

    Occasion occasion() {
        if (ranked) return Occasion.RANKED;
        return isPublic() ? Occasion.PUBLIC : Occasion.PRIVATE;
    }
}
