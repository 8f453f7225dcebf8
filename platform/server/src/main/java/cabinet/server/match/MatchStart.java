package cabinet.server.match;

import cabinet.engine.rules.Setting;
import java.util.Map;

/**
 * How a match is to be played, which is settled only when it starts.
 *
 * @param options the room options, plain, checked and complete
 */
public record MatchStart(Map<String, Object> options, boolean bots) {
    /** How every public match is played. */
    static MatchStart byDefault(MatchDescription match) {
        return new MatchStart(Setting.complete(match.gameVersion().info().roomOptions(), Map.of()), !match.ranked());
    }
}
