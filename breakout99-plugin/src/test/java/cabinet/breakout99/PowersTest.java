package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Player;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PowersTest {
    final Table table = new Table(11);
    final Player ada = table.player(0);

    private Flight.Defence defence() {
        return ada.get(Effects.EFFECTS).defence(640, 600, table.world.tick());
    }

    private void finishCombo(int hits) {
        ada.set(Combos.COMBO, hits);
        table.returnBall(ada);
    }

    @Test
    void fiveHitsEarnAPowerUpAndTenAStrongerOneThatIsNotReplaced() {
        finishCombo(4);
        assertThat(ada.has(Powers.HELD)).isFalse();
        finishCombo(5);
        assertThat(ada.get(Powers.HELD).isStrong()).isFalse();
        finishCombo(10);
        assertThat(ada.get(Powers.HELD).isStrong()).isTrue();
        finishCombo(9);
        assertThat(ada.get(Powers.HELD).isStrong()).isTrue();
        assertThat(ada.get(Combos.COMBO)).isZero();
    }

    @Test
    void extraBallsVanishAfterTenSecondsAndABoardHoldsFive() {
        table.fire(0, Power.INVINCIBILITY);
        table.land(1, 0, Power.QUAD_BALL);
        assertThat(ada.owned(Balls.BALL)).hasSize(4);
        Powers.apply(table.world, ada, Power.QUAD_BALL, Powers.LASTS_TICKS);
        assertThat(ada.owned(Balls.BALL)).hasSize(5);
        ada.update(Effects.EFFECTS, effects -> effects.with(Power.INVINCIBILITY, table.world.tick(), 1000));
        table.match.step(300);
        assertThat(ada.owned(Balls.BALL)).hasSize(1);
        assertThat(ada.get(Lives.LIVES)).isEqualTo(5);
    }

    @Test
    void speedAndRapidBallSendTheBallOffThePaddleFasterForTenSeconds() {
        table.land(1, 0, Power.SPEED_BALL);
        assertThat(defence().speed()).isEqualTo(1000);
        table.land(1, 0, Power.RAPID_BALL);
        table.returnBall(ada);
        Path path = Table.ball(ada).get(Balls.BALL);
        assertThat(Math.hypot(path.dx(), path.dy()) * 240 / 32).isBetween(1380.0, 1400.0);
        table.park(ada);
        table.match.step(300);
        assertThat(defence().speed()).isEqualTo(600);
    }

    @Test
    void aPaddleShrinksAndExtendsAndADropEndsOnlyTheAttack() {
        table.land(1, 0, Power.SHRINK_PADDLE);
        assertThat(defence().paddleWidth()).isEqualTo(120);
        table.fire(0, Power.EXTEND_PADDLE);
        assertThat(defence().paddleWidth()).isEqualTo(216);
        table.drop(ada);
        assertThat(defence().paddleWidth()).isEqualTo(288);
    }

    @Test
    void beefyBricksReinforcesWhatStands() {
        Walls.change(ada, FlightTest.EMPTY.with(0, 0, 1).with(1, 0, 3));
        table.land(1, 0, Power.BEEFY_BRICKS);
        assertThat(ada.get(Walls.WALL)).isEqualTo(FlightTest.EMPTY.with(0, 0, 2).with(1, 0, 3));
    }

    @Test
    void anExtraLifeIsUsedUpAndLivesStopAtNine() {
        table.fire(0, Power.EXTRA_LIFE);
        table.clients.get(0).send(Powers.FIRE, new Powers.Fire());
        table.match.step();
        assertThat(ada.get(Lives.LIVES)).isEqualTo(6);
        for (int i = 0; i < 5; i++) table.fire(0, Power.EXTRA_LIFE);
        assertThat(ada.get(Lives.LIVES)).isEqualTo(9);
    }

    @Test
    void anAttackWaitsTwoSecondsInAQueueThatTheVictimSees() {
        table.attack(1, 0, Power.MULTI_BALL);
        table.match.step(59);
        assertThat(table.clients.get(0).sees(ada, Attacks.INCOMING).orElseThrow())
                .hasSize(1);
        assertThat(ada.owned(Balls.BALL)).hasSize(1);
        table.match.step();
        assertThat(ada.owned(Balls.BALL)).hasSize(2);
    }

    @Test
    void everyThirdHitOfAComboCancelsTheOldestAttack() {
        table.attack(1, 0, Power.QUAD_BALL);
        table.attack(2, 0, Power.SPEED_BALL);
        for (int hit = 0; hit < 5; hit++) Combos.extend(ada);
        table.match.step();
        assertThat(ada.get(Attacks.INCOMING)).extracting(Attacks.Attack::power).containsExactly(Power.SPEED_BALL);
        assertThat(table.clients.get(0).heard(Attacks.CANCELLED)).containsExactly(Power.QUAD_BALL);
    }

    @Test
    void ofTenAttacksAtOnceThreeLandFourSecondsApartAndTheRestStayInHand() {
        for (int seat = 1; seat <= 10; seat++) table.attack(seat, 0, Power.SHRINK_PADDLE);
        List<Integer> landings = new ArrayList<>();
        ada.get(Attacks.INCOMING).forEach(attack -> landings.add(attack.landsAt()));
        assertThat(landings).containsExactly(61, 181, 301);
        assertThat(table.world.with(Powers.HELD)).hasSize(7);
    }

    @Test
    void eachBadgeAddsASecondToAnAttackUpToTen() {
        table.player(1).set(KnockOuts.BADGES, 3);
        table.player(2).set(KnockOuts.BADGES, 40);
        table.attack(1, 0, Power.SPEED_BALL);
        table.attack(2, 0, Power.SPEED_BALL);
        assertThat(ada.get(Attacks.INCOMING)).extracting(Attacks.Attack::lasts).containsExactly(390, 600);
    }
}
