package cabinet.server.matchmaking;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Checks what people choose against what a game type offers, and refuses the rest. */
public final class PlayerChoices {
    private PlayerChoices() {}

    /** The options with their defaults added. */
    public static Map<String, Object> options(List<Setting> settings, Map<String, Object> chosen) {
        try {
            return Setting.complete(settings, chosen);
        } catch (IllegalArgumentException e) {
            throw RequestRefusal.of(JoinError.BAD_REQUEST, String.valueOf(e.getMessage()));
        }
    }

    /** The index of the team with this name, in any case. */
    public static int team(String name, GameInfo info) {
        List<String> teams = info.schema().teams();
        return IntStream.range(0, teams.size())
                .filter(index -> teams.get(index).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.BAD_REQUEST,
                        teams.isEmpty()
                                ? info.schema().name() + " has no teams"
                                : "\"team\" must be one of " + String.join(", ", teams)));
    }
}
