package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TickScheduleTest {
    private static final long SECOND = 1_000_000_000L;

    @Property(tries = 50)
    void lateWakeUpsAndUnevenWorkCauseNoDrift(@ForAll @IntRange(min = 1, max = 120) int rate, @ForAll long start) {
        SplittableRandom random = new SplittableRandom(start);
        TickSchedule schedule = new TickSchedule(rate, start, start);
        long due = start;
        for (int tick = 0; tick < 600 * rate; tick++)
            due = schedule.next(due + random.nextLong(2 * schedule.periodNanos()));

        assertThat(due - start).isEqualTo(600 * SECOND);
    }

    @Test
    void aShortStallIsMadeUpFor() {
        TickSchedule schedule = new TickSchedule(10, 0, 0);
        assertThat(ticksDueBy(schedule, 35 * SECOND / 100)).isEqualTo(3);
    }

    @Test
    void aLongStallIsNotRacedThrough() {
        TickSchedule schedule = new TickSchedule(10, 0, 0);
        assertThat(ticksDueBy(schedule, 60 * SECOND)).isEqualTo(1);
        assertThat(schedule.next(60 * SECOND)).isEqualTo(60 * SECOND + 2 * SECOND / 10);
    }

    @Property(tries = 200)
    void aMatchKeepsItsPlaceInTheTimetableWheneverItBeginsOrStalls(
            @ForAll @IntRange(min = 1, max = 120) int rate, @ForAll int origin, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long now = random.nextLong(-1_000_000 * SECOND, 1_000_000_000 * SECOND);
        TickSchedule schedule = new TickSchedule(rate, origin, now);
        assertThat(schedule.next(now) - now).isBetween(0L, schedule.periodNanos() + 1);

        now += random.nextLong(5 * SECOND, 60 * SECOND);
        long due = schedule.next(now);
        assertThat(now - due).isBetween(0L, schedule.periodNanos() + 1);
        assertThat(LongStream.range(0, rate).map(tick -> tick * SECOND / rate))
                .contains(Math.floorMod(due - origin, SECOND));
    }

    private static int ticksDueBy(TickSchedule schedule, long now) {
        int ticks = 0;
        while (schedule.next(now) <= now) ticks++;
        return ticks;
    }
}
