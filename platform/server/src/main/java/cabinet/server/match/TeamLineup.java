package cabinet.server.match;

import cabinet.engine.rules.GameInfo;
import cabinet.server.seat.Seat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A match's teams, as its thread last saw them.
 *
 * @param teams the index of each seat's team
 * @param open the teams that a newcomer may choose
 */
public record TeamLineup(Map<Seat, Integer> teams, List<Integer> open) {
    static TeamLineup ofNobody(GameInfo info) {
        return new TeamLineup(
                Map.of(),
                IntStream.range(0, info.schema().teams().size()).boxed().toList());
    }
}
