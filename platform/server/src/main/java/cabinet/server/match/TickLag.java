package cabinet.server.match;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * How far a match has fallen behind by its own doing. It is allowed twice the time that its ticks have, so a game that
 * is somewhat too slow plays on, and a quick tick pays off a slow one.
 */
final class TickLag {
    private static final int PERIODS_ALLOWED = 2;
    private static final long LIMIT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final int tickRate;

    // The totals when it last was not behind.
    private long ticksThen;
    private long ownNanosThen;

    TickLag(int tickRate) {
        this.tickRate = tickRate;
    }

    /** Takes the match's totals so far, and returns a fault once it is too far behind. */
    Optional<Fault> take(long ticks, long ownNanos) {
        long ticked = ticks - ticksThen;
        long spent = ownNanos - ownNanosThen;
        long behind = spent - PERIODS_ALLOWED * TimeUnit.SECONDS.toNanos(ticked) / tickRate;
        // The time before the first tick went into defining the game.
        if (behind <= 0 || ticksThen == 0) {
            ticksThen = ticks;
            ownNanosThen = ownNanos;
            return Optional.empty();
        }
        if (behind < LIMIT_NANOS) return Optional.empty();
        return Optional.of(Fault.tooSlow(Duration.ofNanos(spent / Math.max(1, ticked)), tickRate));
    }
}
