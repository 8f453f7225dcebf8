package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.match.Match;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hurries abandoned matches to their end. Beyond their regular ticks, all together get a quarter of one core: each
 * slice of work books four times its length in one shared calendar, and no match starts a slice in booked time.
 */
final class FastForward {
    private static final int ONE_PART_IN = 4;

    private final TickClock clock;
    private final AtomicLong bookedUntil;

    FastForward(TickClock clock) {
        this.clock = clock;
        this.bookedUntil = new AtomicLong(clock.nanos());
    }

    /** Runs extra ticks, if it is this match's turn, for a part of the time before its next regular one. */
    void run(Match match, TickSchedule schedule, TickCounts counts) {
        long now = clock.nanos();
        long booked = bookedUntil.get();
        long slice = schedule.periodNanos() / ONE_PART_IN;
        if (booked - now > 0 || !bookedUntil.compareAndSet(booked, now + ONE_PART_IN * slice)) return;
        while (match.phase() == Phase.RUNNING && clock.nanos() - now < slice) {
            counts.hurried.incrementAndGet();
            match.step();
        }
    }
}
