package cabinet.breakout99;

import cabinet.api.Bot;
import cabinet.api.Entity;
import cabinet.api.Player;
import cabinet.api.World;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A bot with a person's faults: it reacts late, moves its hand only so fast, and misjudges fast balls most. */
final class Rival implements Bot {
    private static final List<Targets.Mode> TACTICS = List.of(
            Targets.Mode.RANDOM,
            Targets.Mode.RANDOM,
            Targets.Mode.RANDOM,
            Targets.Mode.ATTACKERS,
            Targets.Mode.NEARLY_OUT,
            Targets.Mode.MOST_BADGES);

    /** Until then it keeps its place in the ring. */
    private static final int CHOOSES_TACTIC_AT = 30 * Ticks.SECOND;

    /** A bot's error grows with this power of the ball's speed. */
    private static final double ERROR_GROWTH = 0.7;

    private final RandomGenerator random;
    private final int reactionTicks;
    private final int handPixelsPerTick;
    private final double errorPixels;

    private @Nullable Path watched;
    private int goal = Board.WIDTH / 2;

    /** @param skill from 0, a beginner, to 1, a good player */
    Rival(RandomGenerator random, double skill) {
        this.random = random;
        reactionTicks = (int) between(11, 5, skill);
        handPixelsPerTick = (int) between(36, 64, skill);
        errorPixels = between(88, 52, skill);
    }

    static Rival ofAnySkill(RandomGenerator random) {
        return new Rival(random, random.nextDouble());
    }

    @Override
    public void play(World world, Player me, Controls controls) {
        if (!Standings.isIn(me)) return;
        steer(world, me, controls);
        if (me.has(Powers.HELD) && random.nextInt(Ticks.SECOND) == 0) controls.send(Powers.FIRE, new Powers.Fire());
        if (world.tick() == CHOOSES_TACTIC_AT && me.isBot()) {
            controls.send(Targets.AIM, TACTICS.get(random.nextInt(TACTICS.size())));
        }
    }

    private void steer(World world, Player me, Controls controls) {
        Path next = nextToArrive(me);
        if (next != null && !next.equals(watched) && world.tick() >= next.tick() + reactionTicks) {
            watched = next;
            double haste = StrictMath.pow(next.speed() / Pace.OPENING.speed(), ERROR_GROWTH);
            goal = landing(next) + (int) (random.nextGaussian() * errorPixels * haste);
        }
        int paddle = me.get(Paddles.PADDLE);
        int move = Math.min(Math.max(goal - paddle, -handPixelsPerTick), handPixelsPerTick);
        controls.hold(Paddles.STEER, Math.min(Math.max(paddle + move, 0), Board.WIDTH));
    }

    private static @Nullable Path nextToArrive(Player me) {
        Path next = null;
        for (Entity ball : me.owned(Balls.BALL)) {
            Path path = ball.get(Balls.BALL);
            if (path.dy() > 0 && (next == null || arrival(path) < arrival(next))) next = path;
        }
        return next;
    }

    private static int arrival(Path path) {
        return path.tick() + stepsToPaddle(path) / Path.STEPS_PER_TICK;
    }

    private static int stepsToPaddle(Path path) {
        return (Path.units(Board.PADDLE_TOP - Board.BALL_RADIUS) - path.y()) / path.dy();
    }

    /** Where a falling ball will reach the paddle, with its bounces off the sides folded in. */
    private static int landing(Path path) {
        int span = Board.WIDTH - 2 * Board.BALL_RADIUS;
        int unfolded = (path.x() + path.dx() * stepsToPaddle(path)) / Path.UNITS_PER_PIXEL - Board.BALL_RADIUS;
        return Board.BALL_RADIUS + span - Math.abs(Math.floorMod(unfolded, 2 * span) - span);
    }

    private static double between(double atWorst, double atBest, double skill) {
        return atWorst + (atBest - atWorst) * skill;
    }
}
