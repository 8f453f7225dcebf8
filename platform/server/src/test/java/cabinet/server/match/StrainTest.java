package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class StrainTest {
    private static final long WORK = 30_000;

    private final Strain strain = new Strain(2);

    @Test
    void aBusyHostIsFullUntilItHasCalmedDown() {
        read(20, 1.3, 0.2);
        assertThat(strain.isTooMuch(WORK)).isTrue();

        read(3, 0.2, 0.1);
        assertThat(strain.isTooMuch(WORK)).isFalse();
    }

    @Test
    void oneBusySecondTurnsNobodyAway() {
        read(2, 2, 0.2);
        assertThat(strain.isTooMuch(WORK)).isFalse();
    }

    @Test
    void aSaturatedCourierFillsAHostWithCoresToSpare() {
        read(20, 0.9, 0.8);
        assertThat(strain.isTooMuch(WORK)).isTrue();
    }

    @Test
    void waitingMatchesCountAsTheRunningOnesCost() {
        read(20, 0.6, 0.2);
        assertThat(strain.isTooMuch(WORK * 3 / 2)).isFalse();
        assertThat(strain.isTooMuch(WORK * 5 / 2)).isTrue();
    }

    @Test
    void aNearlyIdleHostPredictsNothing() {
        read(20, 0.1, 0.05);
        assertThat(strain.isTooMuch(WORK * 255)).isFalse();
    }

    @Test
    void whatIsSurelyFreeFallsAtOnceAndRisesSlowly() {
        assertThat(strain.take(new Strain.Reading(0, 0, 0))).isEqualTo(1);
        assertThat(strain.take(new Strain.Reading(2.4, 0, WORK))).isZero();
        assertThat(strain.take(new Strain.Reading(0, 0, 0))).isCloseTo(0.625, within(1e-9));
    }

    private void read(int times, double cores, double busiestCourier) {
        for (int i = 0; i < times; i++) strain.take(new Strain.Reading(cores, busiestCourier, WORK));
    }
}
