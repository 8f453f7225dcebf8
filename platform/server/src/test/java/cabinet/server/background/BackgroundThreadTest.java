package cabinet.server.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class BackgroundThreadTest {
    @Test
    void aRepeatedTaskGoesOnAfterAnError() throws InterruptedException {
        CountDownLatch rounds = new CountDownLatch(3);
        try (BackgroundThread thread = new BackgroundThread("test")) {
            thread.every(Duration.ofMillis(1), () -> {
                rounds.countDown();
                throw new OutOfMemoryError("as if the heap were full");
            });

            assertThat(rounds.await(1, TimeUnit.MINUTES)).isTrue();
        }
    }
}
