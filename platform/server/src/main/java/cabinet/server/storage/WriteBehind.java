package cabinet.server.storage;

import cabinet.server.background.BackgroundThread;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that stores whatever has come up since its last round: at regular times, and at once for whoever waits. */
public final class WriteBehind implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WriteBehind.class);
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final String name;
    private final IORunnable round;
    private final BackgroundThread thread;
    private final AtomicReference<@Nullable CompletableFuture<Void>> awaited = new AtomicReference<>();

    /** When the first round began of those since the last that succeeded; null if that was the latest. */
    private volatile @Nullable Long behindSince;

    private boolean databaseAway;

    /** @param round keeps for its next run whatever it fails to store */
    public WriteBehind(String name, Duration every, IORunnable round) {
        this.name = name;
        this.round = round;
        this.thread = new BackgroundThread(name);
        thread.every(every, this::makeRound);
    }

    /** Completes after the next round, even one that fails. Nobody is kept for over a second, or at all during an outage. */
    public CompletableFuture<Void> flush() {
        Long since = behindSince;
        if (thread.isClosed() || (since != null && System.nanoTime() - since > PATIENCE.toNanos())) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> fresh = new CompletableFuture<>();
        CompletableFuture<Void> earlier = awaited.compareAndExchange(null, fresh);
        if (earlier == null) thread.soon(this::makeRound);
        return Objects.requireNonNullElse(earlier, fresh)
                .copy()
                .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Makes a last round. */
    @Override
    public void close() {
        thread.soon(this::makeRound);
        thread.close();
    }

    private void makeRound() throws IOException {
        CompletableFuture<Void> waiting = awaited.getAndSet(null);
        if (behindSince == null) behindSince = System.nanoTime();
        try {
            round.run();
            behindSince = null;
            databaseAway = false;
        } catch (IOException | RuntimeException e) {
            if (!Database.isAwayIn(e)) throw e;
            if (!databaseAway) LOG.warn("The {} waits for the database", name);
            databaseAway = true;
        } finally {
            if (waiting != null) waiting.complete(null);
        }
    }
}
