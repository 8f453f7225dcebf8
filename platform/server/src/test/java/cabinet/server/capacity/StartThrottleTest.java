package cabinet.server.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class StartThrottleTest {
    private final StartThrottle turns = new StartThrottle(2);
    private int started;

    @Test
    void theBusierTheHostTheFewerStartBetweenTwoReadings() throws InterruptedException {
        assertThat(startAll()).isEqualTo(12);
        turns.renew(0.5);
        assertThat(startAll()).isEqualTo(6);
        turns.renew(0);
        assertThat(startAll()).isEqualTo(2);
    }

    @Test
    void unusedTurnsAreNotSavedUp() throws InterruptedException {
        for (int reading = 0; reading < 100; reading++) turns.renew(1);
        assertThat(startAll()).isEqualTo(12);
    }

    @Test
    void startsThatFailTakeNobodysTurn() throws InterruptedException {
        for (int attempt = 0; attempt < 100; attempt++) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> turns.take(Duration.ZERO, () -> {
                        throw new IllegalStateException("nobody has joined yet");
                    }));
        }
        assertThat(startAll()).isEqualTo(12);
    }

    private int startAll() throws InterruptedException {
        started = 0;
        for (int room = 0; room < 150; room++) turns.take(Duration.ZERO, () -> started++);
        return started;
    }
}
