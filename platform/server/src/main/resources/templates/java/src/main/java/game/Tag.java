package game;

import static cabinet.api.Codec.range;
import static cabinet.api.Priority.HIGH;
import static cabinet.api.Priority.LOW;
import static java.util.Comparator.comparingDouble;

import cabinet.api.*;
import java.time.Duration;
import java.util.random.RandomGenerator;
import org.pf4j.Extension;

@Extension
public final class Tag implements GameType {
    static final int SIZE = 600;
    static final int REACH = 30;
    static final int SECOND = 30;

    record Steer(int x, int y) {}

    record Point(int x, int y) {
        static Point anywhere(RandomGenerator random) {
            return new Point(random.nextInt(SIZE), random.nextInt(SIZE));
        }

        Point step(Steer steer, int speed) {
            return new Point(inside(x + steer.x * speed), inside(y + steer.y * speed));
        }

        double distance(Point other) {
            return Math.hypot(x - other.x, y - other.y);
        }

        private static int inside(int coordinate) {
            return Math.max(0, Math.min(SIZE, coordinate));
        }
    }

    static final Component<Point> AT = Component.of("at", Codec.of(Point.class, range(0, SIZE), range(0, SIZE)));
    static final Component<Player> IT = Component.of("it", Codec.player());
    static final Component<Integer> SCORE = Component.of("score", range(0, 999));
    static final Input<Steer> STEER =
            Input.of("steer", Codec.of(Steer.class, range(-1, 1), range(-1, 1)), new Steer(0, 0));

    @Override
    public void define(Rules rules) {
        rules.named("my-game", "My Game").players(2, 8).ticksPerSecond(SECOND).view("view/main.js");
        rules.howToPlay("Move with the arrow keys, or hold a finger down.", "You score while you are not it.");
        rules.life().fillsFor(Duration.ofSeconds(3)).botsFillTo(4).botsStandIn().lastsAtMost(Duration.ofMinutes(1));
        rules.accepts(STEER);

        rules.onStart(world -> world.set(IT, world.players().get(0)));
        rules.onJoin((world, p) -> p.set(AT, Point.anywhere(world.random())).set(SCORE, 0));
        rules.system("move", Tag::move).sends(HIGH, AT);
        rules.system("tag", Tag::tag).sends(HIGH, IT);
        rules.system("score", Tag::score).sends(LOW, SCORE);
        rules.bots(Runner::new);
        rules.ranking((a, b) -> b.get(SCORE) - a.get(SCORE)).statistic("Score", p -> p.get(SCORE));
    }

    static void move(World world) {
        for (Player p : world.players()) {
            int speed = p == world.get(IT) ? 7 : 6;
            p.set(AT, p.get(AT).step(p.input(STEER), speed));
        }
    }

    /** Whoever is caught starts again somewhere else, so that they cannot tag straight back. */
    static void tag(World world) {
        Player it = world.get(IT);
        world.players().stream()
                .filter(p -> p != it && (!it.exists() || p.get(AT).distance(it.get(AT)) < REACH))
                .findFirst()
                .ifPresent(caught -> world.set(IT, caught.set(AT, Point.anywhere(world.random()))));
    }

    static void score(World world) {
        for (Player p : world.players()) {
            if (world.tick() % SECOND == 0 && p != world.get(IT)) p.update(SCORE, score -> score + 1);
        }
    }

    /** Chases the nearest player when it is it, and otherwise wanders. */
    static final class Runner implements Bot {
        private final RandomGenerator random;
        private Point goal;

        Runner(RandomGenerator random) {
            this.random = random;
            this.goal = Point.anywhere(random);
        }

        @Override
        public void play(World world, Player me, Controls controls) {
            Point at = me.get(AT);
            var others = world.players().stream().filter(p -> p != me).map(p -> p.get(AT));
            if (world.get(IT) == me) goal = others.min(comparingDouble(at::distance)).orElse(goal);
            else if (at.distance(goal) < REACH) goal = Point.anywhere(random);
            controls.hold(STEER, new Steer(Integer.signum(goal.x - at.x), Integer.signum(goal.y - at.y)));
        }
    }
}
