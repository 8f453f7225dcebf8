package cabinet.server.match;

import java.util.concurrent.TimeUnit;

/**
 * When each tick is due. Times are counted from a fixed start, so the rate does not drift. A short stall is made up
 * for; after a long one the lost ticks are given up, because racing through them would spiral.
 */
final class Pace {
    private static final int MAX_CATCH_UP_TICKS = 3;
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final int rate;
    private long start;
    private long ticks;

    Pace(int rate, long now) {
        this.rate = rate;
        this.start = now;
    }

    /** Counts one tick and returns the time it is due, which is in the past while catching up. */
    long next(long now) {
        long due = start + ++ticks * SECOND_NANOS / rate;
        if (now - due <= MAX_CATCH_UP_TICKS * periodNanos()) return due;
        start = now;
        ticks = 0;
        return now;
    }

    long periodNanos() {
        return SECOND_NANOS / rate;
    }
}
