package cabinet.server.match;

import cabinet.engine.rules.GameInfo;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Teams may be lopsided while people sort themselves out, or two full ones could never swap players. They may not start so. */
public final class LopsidedTeams {
    private LopsidedTeams() {}

    /** Why these players cannot start, by the team of each where that is known. */
    public static Optional<String> obstacle(GameInfo info, List<? extends @Nullable String> teams, boolean bots) {
        boolean botsCome = bots && info.botFill() > teams.size();
        for (String team : info.schema().teams()) {
            int size = Collections.frequency(teams, team);
            if (size > info.teamSize()) {
                return Optional.of(
                        "%s has %d players and room for %d; move somebody".formatted(team, size, info.teamSize()));
            }
            if (size > 1 && size == teams.size() && !botsCome) {
                return Optional.of("everybody is on %s; move somebody%s"
                        .formatted(team, info.botFill() > size ? ", or turn bots on" : ""));
            }
        }
        return Optional.empty();
    }
}
