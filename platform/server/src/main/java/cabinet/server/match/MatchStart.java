package cabinet.server.match;

import cabinet.engine.rules.Setting;
import java.util.Map;

/**
 * How a match is to be played, which is settled only when it starts.
 *
 * @param options the room options, plain, checked and complete
 */
public record MatchStart(Map<String, Object> options, boolean bots) {
    /** With the defaults for what was not chosen, or does not fit this version. */
    public static MatchStart of(GameVersion version, Map<String, Object> chosen, boolean bots) {
        return new MatchStart(Setting.completeWithWhatFits(version.info().roomOptions(), chosen), bots);
    }

    /** How every public match is played. */
    static MatchStart byDefault(MatchDescription match) {
        return of(match.gameVersion(), Map.of(), !match.ranked());
    }
}
