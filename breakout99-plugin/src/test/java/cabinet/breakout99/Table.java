package cabinet.breakout99;

import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import java.util.List;
import java.util.stream.IntStream;

/** A started match of people whose balls wait until a test sets them going. */
final class Table {
    static final int NEVER = 60_000;

    final TestMatch match;
    final World world;
    final List<TestClient> clients;

    Table(int players) {
        this(TestMatch.of(new Breakout99(), 1), players);
    }

    Table(TestMatch match, int players) {
        this.match = match;
        clients = IntStream.range(0, players).mapToObj(i -> match.join("P" + i)).toList();
        world = match.start().world();
        for (Player player : world.players()) park(player);
    }

    Player player(int seat) {
        return clients.get(seat).player();
    }

    static Entity ball(Player player) {
        return player.owned(Balls.BALL).get(0);
    }

    void park(Player player) {
        ball(player).set(Balls.BALL, Path.rising(Path.units(640), Path.units(800), 600, 30, NEVER));
    }

    /** Puts the ball just above the idle paddle, and steps until it is returned. */
    void returnBall(Player player) {
        ball(player).set(Balls.BALL, new Path(Path.units(640), Path.units(870), 10, 80, world.tick()));
        match.step();
    }

    /** Puts the balls just above the floor, away from the paddle, and steps until they drop. */
    void drop(Player... players) {
        for (Player player : players) {
            ball(player).set(Balls.BALL, new Path(Path.units(100), Path.units(940), 10, 80, world.tick()));
        }
        match.step();
    }

    void knockOut(Player... players) {
        for (Player player : players) player.set(Lives.LIVES, 1);
        drop(players);
    }

    void fire(int seat, Power power) {
        player(seat).set(Powers.HELD, power);
        clients.get(seat).send(Powers.FIRE, new Powers.Fire());
        match.step();
    }

    void attack(int from, int at, Power power) {
        clients.get(from).send(Targets.PICK, player(at));
        fire(from, power);
    }

    /** Attacks, and waits until the attack has landed and holds. */
    void land(int from, int at, Power power) {
        attack(from, at, power);
        match.stepUntil(() -> player(at).get(Attacks.INCOMING).isEmpty(), 200).step(Effects.NOTICE_TICKS);
    }
}
