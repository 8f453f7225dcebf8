package cabinet.server.match;

import java.util.concurrent.TimeUnit;

/**
 * When each tick is due. Times are counted from a fixed start, so the rate does not drift. A short stall is made up
 * for; after a long one the lost ticks are given up, because racing through them would spiral.
 */
final class TickSchedule {
    private static final int MAX_CATCH_UP_TICKS = 3;
    private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final int rate;
    private long start;
    private long ticks;

    /** @param origin a time at which a tick falls */
    TickSchedule(int rate, long origin, long now) {
        this.rate = rate;
        this.start = origin;
        skipTo(now);
    }

    /** Counts one tick and returns the time it is due, which is in the past while catching up. */
    long next(long now) {
        ticks++;
        if (now - due() > MAX_CATCH_UP_TICKS * periodNanos()) skipTo(now);
        return due();
    }

    long periodNanos() {
        return SECOND_NANOS / rate;
    }

    private long due() {
        return start + ticks * SECOND_NANOS / rate;
    }

    private void skipTo(long now) {
        start = now - Math.floorMod(now - start, SECOND_NANOS);
        ticks = (now - start) * rate / SECOND_NANOS;
    }
}
