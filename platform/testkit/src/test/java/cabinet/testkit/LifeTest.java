package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Audience;
import cabinet.api.Bot;
import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.engine.Standing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LifeTest {
    private static final Component<Integer> SCORE = Component.of("score", Codec.range(0, 99));
    private static final Input<Integer> PUSH = Input.of("push", Codec.range(0, 9), 0);
    private static final Comparator<Player> BY_SCORE = Comparator.comparing(player -> -player.get(SCORE));
    private static final Bot PUSHER = (world, me, controls) -> controls.hold(PUSH, 7);

    private final List<String> log = new ArrayList<>();

    @Test
    void callbacksTellJoinDropRejoinAndLeaveApart() {
        TestMatch match = Games.match(rules -> rules.onStart(
                        world -> log.add("start " + world.players().size()))
                .onJoin((world, player) -> log.add("join " + player.name()))
                .onDrop((world, player) -> log.add("drop"))
                .onRejoin((world, player) -> log.add("rejoin"))
                .onLeave((world, player) -> log.add("leave " + world.players().size())));
        match.join("Gone before the start").leave();
        TestClient ada = match.join("Ada");
        match.start();
        ada.drop();
        ada.rejoin();
        ada.leave();

        assertThat(log).containsExactly("start 1", "join Ada", "drop", "rejoin", "leave 1");
        assertThat(match.standings())
                .extracting(Standing::name, Standing::dropped)
                .containsExactly(tuple("Ada", true));
    }

    @Test
    void aLateSpectatorBeginsWithSomebodyWhoIsStillIn() {
        TestMatch match = Games.match(rules -> {});
        TestClient out = match.join("Out");
        TestClient in = match.join("In");
        match.start();
        out.player().markOut();
        TestClient late = match.watch();
        match.step(3);

        assertThat(late.player()).isSameAs(in.player());
    }

    @Test
    void onlyWhoIsMarkedOutWhileConnectedMayLeaveWithoutHavingQuit() {
        TestMatch match = Games.match(rules -> rules.onLeave((world, player) -> player.markOut()));
        TestClient out = match.join("Out");
        TestClient away = match.join("Away");
        TestClient quitter = match.join("Quitter");
        match.start();

        out.player().markOut();
        away.drop();
        away.player().markOut();
        List.of(out, away, quitter).forEach(TestClient::leave);

        assertThat(match.standings())
                .extracting(Standing::name, Standing::dropped)
                .containsExactly(tuple("Out", false), tuple("Away", true), tuple("Quitter", true));
    }

    @Test
    void whoLeavesVanishesButStaysInTheStandings() {
        TestMatch match = Games.match(rules -> {
            rules.onJoin((world, player) ->
                            player.set(SCORE, player.id()).spawn().set(SCORE, 0))
                    .ranking(BY_SCORE);
            rules.system("score", world -> {}).sends(Priority.HIGH, SCORE);
        });
        TestClient ada = match.join("Ada");
        TestClient bob = match.join("Bob");
        match.start();
        ada.player().setTarget(bob.player());
        match.step();
        bob.leave();
        match.step();

        assertThat(ada.replica().with("score")).hasSize(2);
        assertThat(ada.replica().entity(bob.player().id()).orElseThrow().get("player", "status"))
                .isEqualTo("left");
        assertThat(ada.player().target()).isEmpty();
        assertThat(match.standings()).extracting(Standing::name).containsExactly("Bob", "Ada");
    }

    @Test
    void equalsShareAPlaceAndATeamCountsOnce() {
        assertThat(places(false, 5, 9, 5, 1)).containsExactly(1, 2, 2, 4);
        assertThat(places(true, 9, 5, 9, 5)).containsExactly(1, 1, 2, 2);
        assertThat(places(true, 5, 5, 5, 5)).containsExactly(1, 1, 1, 1);
    }

    @Test
    void aMatchEndsAtItsLongestDurationAndTellsEachPlayerTheirPlace() {
        TestMatch match = Games.match(rules -> rules.ticksPerSecond(10).life().lastsAtMost(Duration.ofSeconds(2)));
        TestClient ada = match.join("Ada");
        match.start().stepUntil(match::hasEnded, 100);

        assertThat(match.world().tick()).isEqualTo(20);
        assertThat(ada.replica().phase()).isEqualTo("ended");
        assertThat(ada.events().get(0).value()).isEqualTo(Map.of("outcome", "finished", "place", Optional.of(1)));
    }

    @Test
    void aBotStandsInOnlyWhileItsPlayerIsAway() {
        TestMatch match = Games.match(
                rules -> rules.accepts(PUSH).bots(random -> PUSHER).life().botsStandIn());
        TestClient ada = match.join("Ada");
        match.startWithBots().step();
        assertThat(ada.player().input(PUSH)).isZero();

        ada.drop();
        match.step();
        assertThat(ada.player().input(PUSH)).isEqualTo(7);

        ada.rejoin();
        match.step();
        assertThat(ada.player().input(PUSH)).isZero();
    }

    @Test
    void botsGiveWayToLatecomersAndComeBack() {
        TestMatch match = Games.match(rules ->
                rules.accepts(PUSH).bots(random -> PUSHER).life().botsFillTo(3).joinsMidMatch());
        match.join("Ada");
        match.startWithBots();
        TestClient bob = match.join("Bob");
        assertThat(match.world().players()).extracting(Player::name).containsExactly("Ada", "Bot 1", "Bob");

        bob.leave();
        assertThat(match.world().players()).extracting(Player::name).containsExactly("Ada", "Bot 1", "Bot 3");
    }

    @Test
    void aBotSeesOnlyWhatAPlayerSeesAndChangesNothing() {
        TestMatch match = Games.match(rules -> {
            rules.onJoin((world, player) -> player.set(SCORE, 1)).life().botsFillTo(2);
            rules.system("score", world -> {}).sends(Priority.HIGH, SCORE).to(Audience.OWNER);
            rules.bots(random -> (world, me, controls) -> {
                world.with(SCORE).stream().map(Entity::owner).map(Player::name).forEach(log::add);
                me.set(SCORE, 99);
            });
        });
        match.join("Ada");

        assertThatThrownBy(() -> match.startWithBots().step()).hasMessageContaining("may only read");
        assertThat(log).containsExactly("Bot 1");
    }

    @Test
    void timersRunAtTheirTickInTheOrderTheyWereSet() {
        Games.match(rules -> rules.onStart(start -> {
                    start.after(3, world -> log.add("b" + world.tick()));
                    start.after(1, world -> world.after(2, later -> log.add("c" + later.tick())));
                    start.after(2, world -> log.add("a" + world.tick()));
                }))
                .start()
                .step(5);

        assertThat(log).containsExactly("a2", "b3", "c3");
    }

    @Test
    void optionsReachTheGameAsItsOwnValues() {
        Option<Thread.State> mode = Option.of("mode", "Mode", Codec.choice(Thread.State.class), Thread.State.NEW);
        Option<Integer> handicap = Option.of("handicap", "Handicap", Codec.range(0, 3), 1);
        TestMatch match = Games.match(rules -> rules.roomOption(mode).playerOption(handicap));
        TestClient ada = match.join("Ada", Map.of("handicap", 3));
        TestClient bob = match.join("Bob");
        match.option(mode, Thread.State.BLOCKED).start();

        assertThat(match.world().option(mode)).isEqualTo(Thread.State.BLOCKED);
        assertThat(List.of(ada.player().option(handicap), bob.player().option(handicap)))
                .containsExactly(3, 1);
        assertThatThrownBy(() -> match.join("Eve", Map.of("handicap", 4)))
                .hasMessage("option handicap: 4 is outside 0 to 3");
    }

    @Test
    void theSameSeedGivesTheSameStateWhoeverWatches() {
        assertThat(churned(1, false)).isEqualTo(churned(1, true)).isNotEqualTo(churned(2, false));
    }

    private static String churned(long seed, boolean watched) {
        TestMatch match = TestMatch.of(new Churn(2400), seed);
        match.join("Ada");
        match.join("Bob");
        if (watched) match.network(new Network(0.3, 0.1, 2, 2)).watch();
        return match.start().step(200).stateHash();
    }

    private static List<Integer> places(boolean teams, int... scores) {
        TestMatch match = Games.match(rules -> (teams ? rules.teams("red", "blue") : rules).ranking(BY_SCORE));
        for (int score : scores) match.join("Player").player().set(SCORE, score);
        return match.start().standings().stream().map(Standing::place).toList();
    }
}
