package cabinet.eights;

import static cabinet.eights.Eights.DRAW;
import static cabinet.eights.Eights.HAND;
import static cabinet.eights.Eights.LONGEST_TIMED_GAME_TICKS;
import static cabinet.eights.Eights.SLOW;
import static cabinet.eights.Eights.TICKS_PER_SECOND;
import static cabinet.eights.Eights.TURN;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.eights.Eights.Draw;
import cabinet.eights.Eights.Turn;
import cabinet.engine.Standing;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import org.junit.jupiter.api.Test;

class SlowGameTest {
    private final TestMatch match = TestMatch.of(new Eights(), 1);
    private final TestClient ada = match.join("Ada");
    private final TestClient bob = match.join("Bob");

    @Test
    void aTurnHasNoEndAndCanBeTakenAfterHours() {
        match.option(SLOW, true).start().step(3 * 60 * 60 * TICKS_PER_SECOND);
        assertThat(bob.sees(TURN)).contains(new Turn(ada.player(), Eights.NEVER));
        assertThat(ada.player().get(HAND)).hasSize(7);

        ada.send(DRAW, new Draw());
        match.step();
        assertThat(bob.sees(TURN)).contains(new Turn(bob.player(), Eights.NEVER));
    }

    @Test
    void noBotPlaysForSomebodyWhoIsAway() {
        match.option(SLOW, true).startWithBots();
        ada.drop();
        match.step(60 * TICKS_PER_SECOND);
        assertThat(match.world().get(TURN).player()).isEqualTo(ada.player());
        assertThat(ada.player().get(HAND)).hasSize(7);
    }

    @Test
    void beingAwayIsNotQuitting() {
        TestClient eve = match.join("Eve");
        match.option(SLOW, true).start();
        bob.drop();
        eve.leave();
        match.step(2);

        assertThat(match.standings())
                .filteredOn(Standing::dropped)
                .extracting(Standing::name)
                .containsExactly("Eve");
    }

    @Test
    void aTimedGameInWhichNobodyPlaysEndsAfterHalfAnHour() {
        match.start().step(LONGEST_TIMED_GAME_TICKS - 1);
        assertThat(match.hasEnded()).isFalse();
        assertThat(match.step(2).hasEnded()).isTrue();
    }
}
