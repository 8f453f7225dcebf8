package cabinet.server.capacity;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Lets only a few rooms start between two readings of the load. What a match costs is not known until it runs, so a
 * burst of starts would be far past the capacity before the host noticed.
 */
final class StartThrottle {
    /** For each reading, on an idle host. So many of the dearest bundled game's matches take about half a core. */
    private static final int TURNS_PER_CORE = 6;

    private static final int FEWEST_TURNS = 2;

    private final Semaphore turns = new Semaphore(0, true);
    private final int processors;

    StartThrottle(int processors) {
        this.processors = processors;
        renew(1);
    }

    /** Runs the start in its turn, or returns false if none came in time. A start that throws uses up no turn. */
    boolean take(Duration patience, Runnable start) throws InterruptedException {
        if (!turns.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) return false;
        try {
            start.run();
            return true;
        } catch (RuntimeException refused) {
            turns.release();
            throw refused;
        }
    }

    /** After each reading, with the share of the capacity that is free. */
    void renew(double free) {
        turns.drainPermits();
        turns.release(Math.max(FEWEST_TURNS, (int) (free * processors * TURNS_PER_CORE)));
    }
}
