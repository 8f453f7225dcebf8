package cabinet.server.matchmaking;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a match is opened for.
 *
 * @param room the private room's code; null for a public match
 * @param arranged whether it is for its first people and nobody else
 * @param options those that have been chosen for it so far
 */
public record Purpose(
        @Nullable String room, boolean ranked, boolean arranged, Map<String, Object> options, boolean bots) {
    static final Purpose QUICK_PLAY = new Purpose(null, false, false, Map.of(), true);
    static final Purpose RANKED = new Purpose(null, true, true, Map.of(), false);
}
