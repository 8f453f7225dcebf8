package cabinet.breakout99;

import static cabinet.breakout99.Path.units;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Grid;
import cabinet.breakout99.Flight.Defence;
import java.awt.geom.Rectangle2D;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class FlightTest {
    static final int TOP_SPEED = Effects.NONE
            .with(Power.RAPID_BALL, 0, 100)
            .defence(0, Pace.SUDDEN_DEATH.speed(), 50)
            .speed();
    static final Grid EMPTY = Grid.of(Board.COLUMNS, Board.ROWS, (x, y) -> 0);

    static Grid anyWall(Random random) {
        double density = random.nextDouble();
        return Grid.of(Board.COLUMNS, Board.ROWS, (x, y) -> random.nextDouble() < density ? random.nextInt(1, 4) : 0);
    }

    static Path anyServe(Random random, int speed) {
        return Path.rising(units(random.nextInt(12, 1268)), units(800), speed, random.nextInt(-100, 101), 0);
    }

    /** A paddle that is always somewhere under the ball. */
    static Defence under(Path path, int tick, int speed, Random random) {
        return new Defence(path.xAt(tick - 1) / Path.UNITS_PER_PIXEL + random.nextInt(-40, 41), 192, speed, false);
    }

    @Test
    void aStepAtTopSpeedIsShorterThanTheBallsRadius() {
        Path path = Path.rising(0, 0, TOP_SPEED, 0, 0);
        assertThat(Math.hypot(path.dx(), path.dy())).isLessThan(units(Board.BALL_RADIUS));
    }

    @Property(tries = 150)
    void aBallTunnelsThroughNothing(@ForAll long seed, @ForAll boolean atTopSpeed) {
        Random random = new Random(seed);
        int speed = atTopSpeed ? TOP_SPEED : random.nextInt(600, TOP_SPEED);
        Grid wall = anyWall(random);
        Path path = anyServe(random, speed);
        for (int tick = 1; tick <= 600; tick++) {
            Flight flight = new Flight(path, wall, under(path, tick, speed, random), tick);
            Path now = flight.path();
            assertThat(flight.dropped()).isFalse();
            assertThat(hitPoints(wall) - hitPoints(flight.wall())).isEqualTo(flight.hits());
            assertThat(now.xAt(tick)).isBetween(units(12), units(1268));
            assertThat(now.yAt(tick)).isBetween(units(12), units(948));
            int from = now.equals(path) ? tick - 1 : tick;
            assertThat(crossesABrick(flight.wall(), now, from, tick)).isFalse();
            path = now;
            wall = flight.wall();
        }
    }

    @Property(tries = 150)
    void aBallIsNeverUprightOrFlatAndKeepsItsSpeed(
            @ForAll @IntRange(min = 600, max = 1800) int speed, @ForAll @IntRange(min = -108, max = 108) int offset) {
        Path falling = new Path(units(640 + offset), units(875), 0, 80, 0);
        Flight flight = new Flight(falling, EMPTY, new Defence(640, 192, speed, false), 1);
        double step = Math.hypot(flight.path().dx(), flight.path().dy());
        assertThat(flight.returned()).isTrue();
        assertThat(step * 240 / 32).isBetween(speed * 0.97, speed * 1.0);
        assertThat(Math.abs(flight.path().dx()) / step).isBetween(0.2, 0.87);
        if (Math.abs(offset) > 1) assertThat(flight.path().dx() * offset).isPositive();
    }

    @Property(tries = 150)
    void aBallAlwaysComesBackDown(@ForAll long seed) {
        Random random = new Random(seed);
        Grid wall = anyWall(random);
        Path path = anyServe(random, 600);
        int lastProgress = 0;
        for (int tick = 1; ; tick++) {
            Flight flight = new Flight(path, wall, new Defence(-1000, 192, 600, false), tick);
            if (flight.dropped()) return;
            if (flight.hits() > 0) lastProgress = tick;
            assertThat(tick - lastProgress).as("ticks without a hit").isLessThan(6 * Ticks.SECOND);
            path = flight.path();
            wall = flight.wall();
        }
    }

    @Property(tries = 150)
    void aTickThatIsSkippedAsUneventfulWouldHaveChangedNothing(@ForAll long seed) {
        Random random = new Random(seed);
        int speed = random.nextInt(600, TOP_SPEED);
        Grid wall = anyWall(random);
        Path path = anyServe(random, speed);
        for (int tick = 1; tick <= 600; tick++) {
            Flight flight = new Flight(path, wall, under(path, tick, speed, random), tick);
            if (Flight.isUneventful(path, wall, tick)) assertThat(flight.path()).isSameAs(path);
            path = flight.path();
            wall = flight.wall();
        }
    }

    @Test
    void aBallThatMissesThePaddleDropsUnlessTheFloorIsShielded() {
        Path falling = new Path(units(100), units(940), 10, 80, 0);
        assertThat(new Flight(falling, EMPTY, new Defence(640, 192, 600, false), 1).dropped())
                .isTrue();
        Flight shielded = new Flight(falling, EMPTY, new Defence(640, 192, 600, true), 1);
        assertThat(shielded.dropped()).isFalse();
        assertThat(shielded.path().dy()).isEqualTo(-80);
    }

    /** Judged by the JDK's geometry, which shares nothing with the game's. A graze of under a step is allowed. */
    private static boolean crossesABrick(Grid wall, Path path, int from, int to) {
        double grown = from == to ? 11.9 : 4;
        for (int y = 0; y < Board.ROWS; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                if (wall.get(x, y) == 0) continue;
                var brick = new Rectangle2D.Double(
                        64 + 64 * x - grown, 96 + 40 * y - grown, 64 + 2 * grown, 40 + 2 * grown);
                if (brick.intersectsLine(
                        path.xAt(from) / 32.0, path.yAt(from) / 32.0, path.xAt(to) / 32.0, path.yAt(to) / 32.0)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int hitPoints(Grid wall) {
        int sum = 0;
        for (int i = 0; i < Board.COLUMNS * Board.ROWS; i++) sum += wall.get(i % Board.COLUMNS, i / Board.COLUMNS);
        return sum;
    }
}
