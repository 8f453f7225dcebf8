package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import org.junit.jupiter.api.Test;

class BoardTest {
    final Table table = new Table(3);
    final Player ada = table.player(0);

    @Test
    void aPaddleGoesWhereItIsSteeredAtACappedSpeed() {
        table.clients.get(0).hold(Paddles.STEER, 0);
        table.match.step();
        assertThat(ada.get(Paddles.PADDLE)).isEqualTo(640 - 96);
        table.match.step(10);
        assertThat(ada.get(Paddles.PADDLE)).isEqualTo(60);
    }

    @Test
    void aDroppedBallCostsALifeAndANewOneIsServed() {
        table.drop(ada);
        assertThat(ada.get(Lives.LIVES)).isEqualTo(4);
        assertThat(Table.ball(ada).get(Balls.BALL).tick()).isEqualTo(table.world.tick() + 45);
    }

    @Test
    void twoBallsDroppedTogetherCostOneLife() {
        table.land(1, 0, Power.MULTI_BALL);
        ada.owned(Balls.BALL)
                .forEach(ball -> ball.set(Balls.BALL, new Path(3200, Path.units(940), 10, 80, table.world.tick())));
        table.match.step();
        assertThat(ada.get(Lives.LIVES)).isEqualTo(4);
        assertThat(ada.owned(Balls.BALL)).hasSize(1);
    }

    @Test
    void aHitWearsABrickAndCountsTowardsTheCombo() {
        Walls.change(ada, FlightTest.EMPTY.with(9, 5, 2));
        Table.ball(ada).set(Balls.BALL, new Path(Path.units(670), Path.units(360), 10, -80, table.world.tick()));
        table.match.step(2);
        assertThat(ada.get(Walls.WALL).get(9, 5)).isEqualTo(1);
        assertThat(ada.get(Walls.SKYLINE)).isEqualTo(1 << 6);
        assertThat(ada.get(Combos.COMBO)).isEqualTo(1);
        assertThat(ada.get(Standings.TALLY).bricks()).isEqualTo(1);
    }

    @Test
    void aWallOfTwelveBricksIsRebuiltAtTheNextTouchAndEarnsALife() {
        Grid twelve = Grid.of(Board.COLUMNS, Board.ROWS, (x, y) -> x < 2 ? 3 : 0);
        Walls.change(ada, twelve.with(2, 0, 1));
        table.returnBall(ada);
        assertThat(ada.get(Lives.LIVES)).isEqualTo(5);
        Walls.change(ada, twelve);
        table.returnBall(ada);
        assertThat(ada.get(Lives.LIVES)).isEqualTo(6);
        assertThat(ada.get(Walls.WALL)).isNotIn(twelve, table.player(1).get(Walls.WALL));
    }

    @Test
    void aBoardIsSeenByItsOwnerItsTargetersAndTheirSpectatorsOnly() {
        TestClient spectator = table.match.watch();
        table.clients.get(1).send(Targets.PICK, ada);
        table.clients.get(2).send(Targets.PICK, table.player(1));
        table.match.step(2);
        spectator.follow(ada);
        table.match.step(20);
        for (TestClient client : new TestClient[] {table.clients.get(0), table.clients.get(1), spectator}) {
            assertThat(client.sees(ada, Walls.WALL)).contains(ada.get(Walls.WALL));
            assertThat(client.sees(Table.ball(ada), Balls.BALL)).isPresent();
        }
        assertThat(table.clients.get(2).sees(ada, Walls.WALL)).isEmpty();
        assertThat(table.clients.get(2).sees(ada, Lives.LIVES)).contains(5);
    }

    @Test
    void aPlayerWhoNeverMovesLastsFifteenSeconds() {
        TestMatch match = TestMatch.of(new Breakout99(), 5);
        for (int i = 0; i < 30; i++) match.join("P" + i);
        match.start().step(15 * Ticks.SECOND);
        assertThat(Standings.countIn(match.world())).isEqualTo(30);
    }
}
