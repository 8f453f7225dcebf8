package cabinet.breakout99;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Grid;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * The view's tests replay {@code flights.jsonl}; this one holds the rules to it. After a change to the physics, write
 * it anew with {@code -Dvectors.write}, and make the view follow.
 */
class VectorsTest {
    record Effect(String power, int from, int until) {}

    /** The player steers for {@code steers[i]} from tick {@code i * STEER_TICKS}. */
    record Rally(
            String pace,
            List<Effect> effects,
            List<Integer> steers,
            String wall,
            Path path,
            int ticks,
            boolean dropped,
            int returns,
            String endWall,
            Path endPath) {}

    static final int STEER_TICKS = 10;

    @Test
    void theSharedVectorsAreWhatTheRulesDo() throws IOException {
        List<String> lines = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (int seed = 0; seed < 40; seed++) lines.add(json.writeValueAsString(rally(new Random(seed * 7919L))));
        var file = Paths.get("src/test/resources/flights.jsonl");
        if (System.getProperty("vectors.write") != null) Files.write(file, lines);
        assertThat(Files.readAllLines(file)).isEqualTo(lines);
    }

    private static Rally rally(Random random) {
        Pace pace = List.of(Pace.values()).get(random.nextInt(Pace.values().length));
        Effects effects = Effects.NONE;
        for (Power power : List.of(
                Power.SPEED_BALL, Power.RAPID_BALL, Power.SHRINK_PADDLE, Power.EXTEND_PADDLE, Power.INVINCIBILITY)) {
            if (random.nextBoolean()) effects = effects.with(power, random.nextInt(100), 200);
        }
        Grid firstWall = FlightTest.anyWall(random);
        Path serve = FlightTest.anyServe(random, pace.speed());
        List<Integer> steers = new ArrayList<>();
        Grid wall = firstWall;
        Path path = serve;
        int paddle = Board.WIDTH / 2;
        int returns = 0;
        int tick = 0;
        boolean dropped = false;
        while (tick < 400 && !dropped) {
            if (tick % STEER_TICKS == 0) {
                int aim = path.xAt(tick + 5) / Path.UNITS_PER_PIXEL + random.nextInt(-90, 91);
                steers.add(Math.min(Math.max(aim, 0), Board.WIDTH));
            }
            tick++;
            paddle = Paddles.step(paddle, steers.get(steers.size() - 1));
            Flight flight = new Flight(path, wall, effects.defence(paddle, pace.speed(), tick), tick);
            path = flight.path();
            wall = flight.wall();
            dropped = flight.dropped();
            if (flight.returned()) returns++;
        }
        List<Effect> named = effects.all().stream()
                .map(effect -> new Effect(name(effect.power()), effect.from(), effect.until()))
                .toList();
        return new Rally(name(pace), named, steers, cells(firstWall), serve, tick, dropped, returns, cells(wall), path);
    }

    private static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private static String cells(Grid wall) {
        StringBuilder cells = new StringBuilder();
        IntStream.range(0, Board.COLUMNS * Board.ROWS)
                .forEach(i -> cells.append(wall.get(i % Board.COLUMNS, i / Board.COLUMNS)));
        return cells.toString();
    }
}
