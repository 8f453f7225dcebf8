package cabinet.breakout99;

import static cabinet.api.Codec.range;

import cabinet.api.Codec;

/**
 * A ball's straight line: where it is after {@code tick}, and how far it goes in each step from then on. It changes
 * only at a bounce, so that is the only time a ball is sent. A ball whose tick is still to come waits there.
 *
 * <p>Everything is a whole number of units, so that the view computes exactly the same flight.
 */
record Path(int x, int y, int dx, int dy, int tick) {
    static final int UNITS_PER_PIXEL = 32;

    /** Even at top speed a step is shorter than the ball's radius, so its steps sweep all it passes. */
    static final int STEPS_PER_TICK = 8;

    static final Codec<Path> CODEC = Codec.of(
            Path.class, range(0, 65_535), range(0, 65_535), range(-1000, 1000), range(-1000, 1000), Ticks.CODEC);

    /** The least and the most of a ball's speed, in percent, that goes sideways: never upright, never flat. */
    static final int MIN_SLANT = 22;

    static final int MAX_SLANT = 85;

    /** Upwards at a speed in pixels a second, with {@code slant} percent of it to the right. */
    static Path rising(int x, int y, int speed, int slant, int tick) {
        int step = speed * UNITS_PER_PIXEL / (Ticks.SECOND * STEPS_PER_TICK);
        int sideways = step * Math.min(Math.max(Math.abs(slant), MIN_SLANT), MAX_SLANT) / 100;
        int up = (int) Math.sqrt(step * step - sideways * sideways);
        return new Path(x, y, slant < 0 ? -sideways : sideways, -up, tick);
    }

    static int units(int pixels) {
        return pixels * UNITS_PER_PIXEL;
    }

    /** In pixels a second. */
    double speed() {
        return Math.sqrt(dx * dx + dy * dy) * STEPS_PER_TICK * Ticks.SECOND / UNITS_PER_PIXEL;
    }

    int xAt(int when) {
        return x + dx * STEPS_PER_TICK * (when - tick);
    }

    int yAt(int when) {
        return y + dy * STEPS_PER_TICK * (when - tick);
    }
}
