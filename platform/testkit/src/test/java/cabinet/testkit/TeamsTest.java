package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Player;
import cabinet.engine.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TeamsTest {
    private static final int RED = 0;
    private static final int BLUE = 1;
    private static final Component<Integer> GOALS = Component.of("goals", Codec.range(0, 99));

    @Test
    void friendsWhoChooseOneTeamPlayTogetherAgainstBots() {
        TestMatch match = withBotsTo(4);
        match.join("Ada");
        match.joinTeam("Bob", RED);
        match.startWithBots();

        assertThat(names(match, RED)).containsExactly("Ada", "Bob");
        assertThat(names(match, BLUE)).containsExactly("Bot 1", "Bot 2");
    }

    @Test
    void teamsThatNobodyChoseAreEvenedOutAsSoonAsSomebodyLeaves() {
        TestMatch match = withBotsTo(0);
        match.join("Ada");
        TestClient bob = match.join("Bob");
        match.join("Cy");
        bob.leave();

        assertThat(names(match, RED)).hasSize(1);
        assertThat(names(match, BLUE)).hasSize(1);
    }

    @Test
    void aLatecomerTakesABotsPlaceOnTheChosenTeamWhileItHasOne() {
        TestMatch match = withBotsTo(4);
        match.join("Ada");
        match.startWithBots();
        match.joinTeam("Bob", RED);
        match.joinTeam("Cy", RED);

        assertThat(names(match, RED)).containsExactly("Ada", "Bob");
        assertThat(names(match, BLUE)).containsExactly("Bot 1", "Cy");
        assertThat(match.standings()).hasSize(4);
    }

    @Property(tries = 60)
    void noLatecomersChoiceMakesTheSidesMoreUneven(@ForAll long seed) {
        var random = new SplittableRandom(seed);
        TestMatch match = withBotsTo(random.nextInt(7));
        List<TestClient> present = new ArrayList<>(List.of(match.join("First")));
        match.startWithBots();
        for (int i = 0; i < 20; i++) {
            if (present.size() == 8 || (present.size() > 1 && random.nextInt(3) == 0)) {
                present.remove(random.nextInt(present.size())).leave();
                continue;
            }
            int before = lead(match);
            present.add(match.joinTeam("Player " + random.nextInt(99), random.nextInt(2)));
            assertThat(lead(match)).isLessThanOrEqualTo(Math.max(1, before));
        }
    }

    @Test
    void whoLeavesAndComesBackIsOneLineOfTheStandingsOnTheirOldTeam() {
        TestMatch match = withBotsTo(4);
        match.join("Ada");
        TestClient bob = match.joinTeam("Bob", RED);
        match.startWithBots();
        bob.player().set(GOALS, 2);
        bob.leave();
        match.join("Bob").leave();
        TestClient back = match.join("Bob");

        assertThat(match.standings())
                .filteredOn(line -> line.name().equals("Bob"))
                .extracting(Standing::player, Standing::team, Standing::dropped, Standing::statistics)
                .containsExactly(tuple(back.player().id(), "Red", false, Map.of("goals", 2)));
    }

    @Test
    void playersTakeTheirTeamsPlaceAndWhoQuitComesLastInIt() {
        TestMatch match = withBotsTo(0);
        List<TestClient> all = Stream.of("Ada", "Bob", "Cy", "Di", "Eve", "Fay")
                .map(match::join)
                .toList();
        match.start();
        int[] goals = {0, 2, 3, 1, 0, 2};
        for (int i = 0; i < goals.length; i++) all.get(i).player().set(GOALS, goals[i]);
        all.get(1).leave();
        all.get(2).leave();

        assertThat(match.standings())
                .extracting(Standing::name, Standing::place, Standing::teamScore)
                .containsExactly(
                        tuple("Fay", 1, 3),
                        tuple("Di", 1, 3),
                        tuple("Bob", 1, 3),
                        tuple("Ada", 2, 0),
                        tuple("Eve", 2, 0),
                        tuple("Cy", 2, 0));
    }

    @Test
    void aScoreNeedsTeams() {
        assertThatThrownBy(() -> Games.match(rules -> rules.teamScore((world, team) -> 0)))
                .hasMessageContaining("scores teams but has none");
    }

    private static TestMatch withBotsTo(int players) {
        return Games.match(rules -> rules.teams("Red", "Blue")
                .bots(random -> (world, me, controls) -> {})
                .onJoin((world, player) -> player.set(
                        GOALS, player.earlier().map(before -> before.get(GOALS)).orElse(0)))
                .teamScore((world, team) -> world.players().stream()
                        .filter(player -> player.team() == team)
                        .mapToInt(player -> player.get(GOALS))
                        .sum())
                .ranking(Comparator.comparing(player -> -player.get(GOALS)))
                .statistic("goals", player -> player.get(GOALS))
                .life()
                .botsFillTo(players)
                .joinsMidMatch());
    }

    private static int lead(TestMatch match) {
        return Math.abs(names(match, RED).size() - names(match, BLUE).size());
    }

    private static List<String> names(TestMatch match, int team) {
        return match.world().players().stream()
                .filter(player -> player.team() == team)
                .map(Player::name)
                .toList();
    }
}
