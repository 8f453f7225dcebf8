package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PaceTest {
    private static final long SECOND = 1_000_000_000L;

    @Property(tries = 50)
    void lateWakeUpsAndUnevenWorkCauseNoDrift(@ForAll @IntRange(min = 1, max = 120) int rate, @ForAll long start) {
        SplittableRandom random = new SplittableRandom(start);
        Pace pace = new Pace(rate, start, start);
        long due = start;
        for (int tick = 0; tick < 600 * rate; tick++) due = pace.next(due + random.nextLong(2 * pace.periodNanos()));

        assertThat(due - start).isEqualTo(600 * SECOND);
    }

    @Test
    void aShortStallIsMadeUpFor() {
        Pace pace = new Pace(10, 0, 0);
        assertThat(ticksDueBy(pace, 35 * SECOND / 100)).isEqualTo(3);
    }

    @Test
    void aLongStallIsNotRacedThrough() {
        Pace pace = new Pace(10, 0, 0);
        assertThat(ticksDueBy(pace, 60 * SECOND)).isEqualTo(1);
        assertThat(pace.next(60 * SECOND)).isEqualTo(60 * SECOND + 2 * SECOND / 10);
    }

    @Property(tries = 200)
    void aMatchKeepsItsPlaceInTheTimetableWheneverItBeginsOrStalls(
            @ForAll @IntRange(min = 1, max = 120) int rate, @ForAll int origin, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        long now = random.nextLong(-1_000_000 * SECOND, 1_000_000_000 * SECOND);
        Pace pace = new Pace(rate, origin, now);
        assertThat(pace.next(now) - now).isBetween(0L, pace.periodNanos() + 1);

        now += random.nextLong(5 * SECOND, 60 * SECOND);
        long due = pace.next(now);
        assertThat(now - due).isBetween(0L, pace.periodNanos() + 1);
        assertThat(LongStream.range(0, rate).map(tick -> tick * SECOND / rate))
                .contains(Math.floorMod(due - origin, SECOND));
    }

    private static int ticksDueBy(Pace pace, long now) {
        int ticks = 0;
        while (pace.next(now) <= now) ticks++;
        return ticks;
    }
}
