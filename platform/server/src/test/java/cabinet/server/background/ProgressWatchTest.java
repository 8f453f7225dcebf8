package cabinet.server.background;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.engine.RemoteTime;
import cabinet.server.background.ProgressWatch.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The watch is told that an hour passes between looks, so next to that a thread gets almost no processor. */
class ProgressWatchTest {
    private static final Duration HOUR = Duration.ofHours(1);

    private final RemoteTime remote = new RemoteTime();
    private volatile boolean over;

    @AfterEach
    void letTheThreadsGo() {
        over = true;
    }

    @Test
    void aThreadThatGetsNoProcessorIsNeverStuck() {
        ProgressWatch watch = new ProgressWatch(start(this::spin, Thread.State.RUNNABLE), remote, HOUR);

        assertThat(verdicts(watch, false)).containsExactly(Verdict.ALIVE, Verdict.STARVED);
    }

    @Test
    void norIsOneBehindALockThatSuchAThreadHolds() throws InterruptedException {
        CountDownLatch held = new CountDownLatch(1);
        Runnable locking = () -> {
            synchronized (this) {
                held.countDown();
                spin();
            }
        };
        start(locking, Thread.State.RUNNABLE);
        held.await();
        ProgressWatch watch = new ProgressWatch(start(locking, Thread.State.BLOCKED), remote, HOUR);

        assertThat(verdicts(watch, false)).containsExactly(Verdict.ALIVE, Verdict.STARVED);
    }

    @Test
    void aThreadThatBlocksIsStuckUnlessItWasAskedToWait() {
        CompletableFuture<Void> never = new CompletableFuture<>();
        Thread waiting = start(never::join, Thread.State.WAITING);

        assertThat(verdicts(new ProgressWatch(waiting, remote, HOUR), false)).containsExactly(Verdict.STUCK);
        assertThat(verdicts(new ProgressWatch(waiting, remote, HOUR), true)).doesNotContain(Verdict.STUCK);
        remote.beginWait();
        assertThat(verdicts(new ProgressWatch(waiting, remote, HOUR), false)).containsExactly(Verdict.ALIVE);
        never.complete(null);
    }

    @Test
    void aThreadThatUsesUpItsLimitIsStuckUntilItGetsOn() {
        Duration limit = Duration.ofMillis(50);
        ProgressWatch watch = new ProgressWatch(start(this::spin, Thread.State.RUNNABLE), remote, Duration.ofNanos(1));

        await().until(() -> watch.look(0, limit, false) == Verdict.STUCK);

        assertThat(watch.look(1, limit, false)).isEqualTo(Verdict.ALIVE);
    }

    private static List<Verdict> verdicts(ProgressWatch watch, boolean resting) {
        return Stream.generate(() -> watch.look(0, HOUR, resting))
                .limit(ProgressWatch.STARVED_AFTER_LIMITS)
                .distinct()
                .toList();
    }

    private void spin() {
        while (!over) Thread.onSpinWait();
    }

    private static Thread start(Runnable work, Thread.State until) {
        Thread thread = new Thread(work);
        thread.start();
        await().until(() -> thread.getState() == until);
        return thread;
    }
}
