package cabinet.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One player's line of a result.
 *
 * @param place from 1; null when the match ended in a way that left nobody ranked
 * @param player the entity ID
 * @param teamScore null unless the game scores its teams and somebody was ranked
 * @param dropped whether a person was gone or disconnected at the end, and had not been marked out before
 */
public record Standing(
        @Nullable Integer place,
        String name,
        int player,
        boolean bot,
        @Nullable String team,
        @Nullable Integer teamScore,
        boolean dropped,
        Map<String, Integer> statistics) {}
