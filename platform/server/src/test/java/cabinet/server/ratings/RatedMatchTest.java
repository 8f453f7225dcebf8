package cabinet.server.ratings;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.ratings.RatedMatch.Finisher;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RatedMatchTest {
    @Test
    void whoeverQuitsLosesThoughTheirStandInWon() {
        assertThat(points(alone("ada", 1, true), alone("bob", 2, false))).isEqualTo(Map.of("ada", 895, "bob", 1105));
    }

    @Test
    void aQuitterLosesWhileTheirTeamWins() {
        Map<String, Integer> after = points(
                new Finisher("ada", "Red", 1, true),
                new Finisher("bob", "Red", 1, false),
                new Finisher("cy", "Blue", 2, false),
                new Finisher("di", "Blue", 2, false));

        assertThat(after.get("bob")).isGreaterThan(1000);
        assertThat(after.get("ada")).isEqualTo(after.get("cy")).isLessThan(1000);
    }

    @Test
    void seatsOfOnesOwnNeitherMakeAMatchNorHelpInOne() {
        assertThat(points(alone("ada", 1, false), alone("ada", 2, false))).isEmpty();
        assertThat(points(alone("ada", 1, false), alone("bob", 2, false), alone("ada", 3, false)))
                .isEqualTo(Map.of("ada", 895, "bob", 1105));
    }

    @Test
    void oneTeamAgainstBotsIsNotRatedAndBotsOnATeamTipNothing() {
        assertThat(points(new Finisher("ada", "Red", 1, false), new Finisher("bob", "Red", 1, false)))
                .isEmpty();
        assertThat(points(
                                new Finisher("ada", "Red", 1, false),
                                new Finisher("bob", "Blue", 1, false),
                                new Finisher("cy", "Blue", 1, false))
                        .values())
                .containsOnly(1000);
    }

    private static Finisher alone(String player, int place, boolean quit) {
        return new Finisher(player, null, place, quit);
    }

    private static Map<String, Integer> points(Finisher... seats) {
        RatedMatch match = new RatedMatch(List.of(seats));
        if (match.players().isEmpty()) return Map.of();
        return match
                .after(match.players().stream().collect(Collectors.toMap(player -> player, player -> Rating.FIRST)))
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().points()));
    }
}
