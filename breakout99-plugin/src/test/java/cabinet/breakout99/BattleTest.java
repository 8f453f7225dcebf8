package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Player;
import cabinet.breakout99.Targets.Mode;
import cabinet.engine.Standing;
import cabinet.testkit.TestMatch;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BattleTest {
    final Table table = new Table(6);
    final Player ada = table.player(0);

    private void aim(Mode mode) {
        table.clients.get(0).send(Targets.AIM, mode);
        table.match.step();
    }

    private static List<Integer> places(TestMatch match) {
        return match.standings().stream().map(Standing::place).toList();
    }

    @Test
    void theTargetsStartAsOneRing() {
        Set<Player> visited = new HashSet<>();
        Player at = ada;
        while (visited.add(at)) at = at.target().orElseThrow();
        assertThat(visited).hasSize(6);
        assertThat(at).isEqualTo(ada);
    }

    @Test
    void eachModeFindsItsTargetAndFollowsChanges() {
        table.player(2).set(Lives.LIVES, 2);
        table.player(3).set(KnockOuts.BADGES, 4);
        aim(Mode.ATTACKERS);
        assertThat(ada.target().orElseThrow().target()).contains(ada);
        aim(Mode.MOST_BADGES);
        assertThat(ada.target()).contains(table.player(3));
        aim(Mode.NEARLY_OUT);
        assertThat(ada.target()).contains(table.player(2));
        table.player(4).set(Lives.LIVES, 1);
        table.match.step(Targets.TICKS_BETWEEN_REVIEWS);
        assertThat(ada.target()).contains(table.player(4));
    }

    @Test
    void aPickedTargetStaysUntilItIsOutAndIsThenReplacedAtOnce() {
        table.clients.get(0).send(Targets.PICK, table.player(3)).send(Targets.PICK, ada);
        table.match.step(200);
        assertThat(ada.target()).contains(table.player(3));
        table.knockOut(table.player(3));
        assertThat(ada.target().orElseThrow()).isNotIn(ada, table.player(3));
        table.clients.get(0).send(Targets.PICK, table.player(3));
        table.match.step();
        assertThat(ada.target().orElseThrow()).isNotEqualTo(table.player(3));
    }

    @Test
    void theLastAttackerGetsTheKnockOutAndTheVictimsBadges() {
        ada.set(KnockOuts.BADGES, 2);
        table.land(1, 0, Power.BEEFY_BRICKS);
        table.land(2, 0, Power.BEEFY_BRICKS);
        table.knockOut(ada);
        assertThat(table.player(2).get(KnockOuts.BADGES)).isEqualTo(3);
        assertThat(table.player(2).get(Standings.TALLY).knockOuts()).isEqualTo(1);
        assertThat(table.clients.get(5).heard(KnockOuts.KNOCKED_OUT))
                .containsExactly(new KnockOuts.KnockOut(6, Optional.of(table.player(2))));
    }

    @Test
    void theVictimIsToldWhoSentTheLastAttackOfEachKind() {
        table.land(1, 0, Power.BEEFY_BRICKS);
        table.land(2, 0, Power.SPEED_BALL);
        table.land(3, 0, Power.BEEFY_BRICKS);
        assertThat(table.clients.get(0).sees(ada, Attacks.LANDED).orElseThrow())
                .extracting(Attacks.Attack::power, Attacks.Attack::from)
                .containsExactly(tuple(Power.SPEED_BALL, table.player(2)), tuple(Power.BEEFY_BRICKS, table.player(3)));
    }

    @Test
    void someoneWhoIsOutCanWatchAnyBoardButThreatensNobody() {
        table.knockOut(ada);
        table.clients.get(0).send(Targets.PICK, table.player(4)).send(Powers.FIRE, new Powers.Fire());
        table.match.step(20);
        assertThat(table.clients.get(0).sees(table.player(4), Walls.WALL)).isPresent();
        assertThat(table.clients.get(4).sees(ada, Targets.TARGET)).isEmpty();
        assertThat(table.clients.get(4).sees(ada, Standings.PLACE)).contains(6);
    }

    @Test
    void leavingIsBeingKnockedOut() {
        table.attack(0, 1, Power.SPEED_BALL);
        table.clients.get(0).leave();
        table.match.step(100);
        assertThat(table.match.standings().get(5).name()).isEqualTo("P0");
        assertThat(table.clients.get(1).heard(KnockOuts.KNOCKED_OUT)).hasSize(1);
        assertThat(table.world.players()).allMatch(player -> player.target().isPresent());
    }

    @Test
    void leavingAfterAKnockOutIsNotQuitting() {
        table.knockOut(table.player(0));
        table.clients.get(0).leave();
        table.clients.get(1).leave();

        assertThat(table.match.standings())
                .filteredOn(Standing::dropped)
                .extracting(Standing::name)
                .containsExactly("P1");
    }

    @Test
    void whenEveryoneLeavesTheLastToGoWins() {
        table.clients.forEach(client -> client.leave());
        assertThat(table.match.step().hasEnded()).isTrue();
        assertThat(places(table.match)).containsExactly(1, 2, 3, 4, 5, 6);
        assertThat(table.match.standings().get(0).name()).isEqualTo("P5");
    }

    @Test
    void thoseWhoGoOutInOneTickAreOrderedByKnockOutsThenBricksAndOneWins() {
        table.player(4).set(Standings.TALLY, new Standings.Tally(1, 0, 0, 0));
        table.player(2).set(Standings.TALLY, new Standings.Tally(0, 50, 0, 0));
        table.knockOut(table.world.players().toArray(Player[]::new));
        assertThat(table.match.hasEnded()).isTrue();
        assertThat(table.match.standings()).extracting(Standing::name).startsWith("P4", "P2");
        assertThat(places(table.match)).containsExactly(1, 2, 3, 4, 5, 6);
    }

    @Test
    void thePaceRisesAtFiftyAndAtTenLeft() {
        assertThat(List.of(51, 50, 11, 10).stream().map(left -> Pace.at(0, left, 99)))
                .containsExactly(Pace.OPENING, Pace.HALF_LEFT, Pace.HALF_LEFT, Pace.FINAL);
        assertThat(Pace.at(0, 2, 2)).isEqualTo(Pace.OPENING);
    }

    @Test
    void suddenDeathEndsAMatchInWhichNobodyEverDropsABall() {
        Table flawless = new Table(TestMatch.of(new Breakout99(), 1).option(Lives.AT_START, 9), 2);
        flawless.match.step(Pace.SUDDEN_DEATH_AT + Pace.TICKS_PER_TOLL);
        flawless.fire(0, Power.EXTRA_LIFE);
        assertThat(flawless.player(0).get(Lives.LIVES)).isEqualTo(8);
        flawless.match.stepUntil(flawless.match::hasEnded, 2 * Ticks.MINUTE);
        assertThat(places(flawless.match)).containsExactly(1, 2);
    }

    @Test
    void anEndlessMatchKnocksNobodyOutAndKeepsItsPace() {
        TestMatch match = TestMatch.of(new Breakout99(), 1).option(Lives.ENDLESS, true);
        match.join("Ada");
        match.join("Bob");
        match.start().step(9 * Ticks.MINUTE);
        assertThat(match.hasEnded()).isFalse();
        assertThat(match.world().get(Pace.PACE)).isEqualTo(Pace.OPENING);
    }

    @Test
    void twoIdlePlayersWithOneLifeAreDoneInSeconds() {
        TestMatch match = TestMatch.of(new Breakout99(), 1).option(Lives.AT_START, 1);
        match.join("Ada");
        match.join("Bob");
        match.start().stepUntil(match::hasEnded, 15 * Ticks.SECOND);
        assertThat(places(match)).containsExactly(1, 2);
    }
}
