package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class TickLagTest {
    private final TickLag lag = new TickLag(30);
    private long ticks;
    private long millis;

    @Test
    void ticksOfASecondEndTheMatchAfterFiveBehind() {
        play(1, 0);

        assertThat(play(5, 1000)).isEmpty();
        assertThat(play(1, 1000).orElseThrow().summary()).contains("1000 ms each", "has 33 ms");
    }

    @Test
    void aGameThatIsSomewhatTooSlowPlaysOn() {
        assertThat(play(100_000, 60)).isEmpty();
    }

    @Test
    void quickTicksPayOffASlowOne() {
        for (int level = 0; level < 10; level++) {
            assertThat(play(100, 1)).isEmpty();
            assertThat(play(1, 4000)).isEmpty();
        }
    }

    @Test
    void theTimeToDefineTheGameIsNotHeldAgainstIt() {
        assertThat(play(1, 20_000)).isEmpty();
        assertThat(play(1, 100)).isEmpty();
    }

    private Optional<Fault> play(int count, int millisEach) {
        Optional<Fault> fault = Optional.empty();
        for (int i = 0; i < count && fault.isEmpty(); i++) {
            millis += millisEach;
            fault = lag.take(++ticks, millis * 1_000_000);
        }
        return fault;
    }
}
