package cabinet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Audience;
import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.GameType;
import cabinet.api.Priority;
import cabinet.engine.Entrant;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.rules.Game;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Rules that run while a room waits, and its shared screen. */
class WaitingRulesTest {
    private static final Component<Boolean> READY = Component.of("ready", Codec.bool());
    private static final Component<Integer> ANSWER = Component.of("answer", Codec.range(0, 99));
    private static final Component<Integer> HAND = Component.of("hand", Codec.range(0, 99));
    private static final Command<Boolean> SET_READY = Command.of("ready", Codec.bool());
    private static final Command<Integer> ASK = Command.of("ask", Codec.range(0, 99));
    private static final Event<Integer> ASKED = Event.of("asked", Codec.range(0, 99));
    private static final GameType QUIZ = rules -> {
        rules.named("quiz", "Quiz").players(2, 4);
        rules.onArrive((world, player) -> player.set(READY, false).set(HAND, 7));
        rules.onCommand(SET_READY, (world, player, ready) -> player.set(READY, ready));
        rules.onScreenCommand(ASK, (world, answer) -> world.set(ANSWER, answer).emit(ASKED, answer));
        rules.announces(ASKED).to(Audience.SCREENS);
        rules.whileWaiting((world, ticks) -> {
            if (world.players().stream().allMatch(player -> player.get(READY))) world.start();
        });
        rules.system("ready").sends(Priority.HIGH, READY);
        rules.system("answer").sends(Priority.HIGH, ANSWER).to(Audience.SCREENS);
        rules.system("hands").sends(Priority.HIGH, HAND).to(Audience.OWNER).andSpectators();
    };

    private final TestMatch match = TestMatch.of(QUIZ, 1).inPrivateRoom();

    @AfterEach
    void close() {
        match.close();
    }

    @Test
    void theRulesStartTheMatchOnceThereAreEnoughAndAllAreReady() {
        TestClient ada = match.join("Ada").send(SET_READY, true);
        match.step(5);
        assertThat(match.world().isWaiting()).isTrue();
        TestClient bob = match.join("Bob");
        match.step(5);
        assertThat(bob.sees(ada.player(), READY)).contains(true);
        assertThat(match.world().isWaiting()).isTrue();
        bob.send(SET_READY, true);
        match.step(5);
        assertThat(match.world().isWaiting()).isFalse();
    }

    @Test
    void botsAndLatecomersArriveToo() {
        GameType open = rules -> {
            QUIZ.define(rules);
            rules.bots(random -> (world, me, controls) -> {})
                    .life()
                    .botsFillTo(2)
                    .joinsMidMatch();
            rules.onJoin((world, player) -> player.set(HAND, player.get(HAND) + 1));
        };
        try (TestMatch running = TestMatch.of(open, 1).startWithBots()) {
            running.join("Ada");
            assertThat(running.step().world().players())
                    .extracting(player -> player.get(HAND))
                    .containsExactly(8, 8);
        }
    }

    @Test
    void aStartThatCameTooEarlyIsNotKeptForLater() {
        Match bare = new Match(Game.define(QUIZ, path -> Optional.empty(), new Resources()), 1, () -> 0, 0);
        bare.step();
        bare.admit(new Entrant("Ada", Map.of()));
        bare.step();
        assertThat(bare.takeWishToStart()).isFalse();
    }

    @Test
    void aScreenTakesNoSeatSendsCommandsAndHasAnAudienceOfItsOwn() {
        TestClient screen = match.screen();
        TestClient ada = match.join("Ada");
        TestClient watcher = match.watch();
        screen.send(ASK, 42);
        match.step(5);
        assertThat(match.world().players()).hasSize(1);
        assertThat(screen.sees(ANSWER)).contains(42);
        assertThat(screen.heard(ASKED)).containsExactly(42);
        assertThat(screen.sees(ada.player(), READY)).contains(false);
        assertThat(screen.sees(ada.player(), HAND)).isEmpty();
        for (TestClient other : List.of(ada, watcher)) {
            assertThat(other.sees(ANSWER)).isEmpty();
            assertThat(other.heard(ASKED)).isEmpty();
        }
        TestClient later = match.screen();
        match.step(3);
        assertThat(later.sees(ANSWER)).contains(42);
    }
}
