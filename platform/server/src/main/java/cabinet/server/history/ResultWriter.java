package cabinet.server.history;

import cabinet.server.storage.DiskErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jdbi.v3.core.statement.StatementException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries records to the spool on one thread and from there to the database on another, so that neither a match nor
 * its players wait for the database. Both try again until they succeed, and neither is ever interrupted.
 */
final class ResultWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ResultWriter.class);

    /** Records held in memory while the disk fails: the start and end of every game ID, eight times over. */
    private static final int MAX_UNSPOOLED = 4096;

    private static final long RETRY_MILLIS = 1000;
    private static final long CLOSE_WITHIN_SECONDS = 10;

    private final ResultSpool spool;
    private final MatchRows rows;
    private final ExecutorService spooler = thread("spool", MAX_UNSPOOLED, new ThreadPoolExecutor.AbortPolicy());

    /** One waiting round covers everything spooled before it, so more are dropped. */
    private final ExecutorService saver = thread("results", 1, new ThreadPoolExecutor.DiscardPolicy());

    private final CountDownLatch closing = new CountDownLatch(1);
    private volatile @Nullable Throwable spoolFailure;

    ResultWriter(ResultSpool spool, MatchRows rows) {
        this.spool = spool;
        this.rows = rows;
        saveSoon();
    }

    /** Never blocks. Completes once the record would survive a crash. */
    CompletableFuture<Void> write(String matchId, Supplier<MatchRecord> record) {
        CompletableFuture<Void> durable = new CompletableFuture<>();
        try {
            spooler.execute(() -> persist("write to the spool", () -> {
                put(record.get());
                durable.complete(null);
                saveSoon();
            }));
        } catch (RejectedExecutionException e) {
            LOG.error("Match {} is not recorded: the host is closing, or its disk has failed for too long", matchId);
            durable.completeExceptionally(e);
        }
        return durable;
    }

    /** Why records wait in memory, if they do. */
    Optional<String> trouble() {
        return Optional.ofNullable(spoolFailure)
                .map(failure -> "results cannot be written to the data folder"
                        + DiskErrors.reasonIn(failure)
                                .map(reason -> " (" + reason + ")")
                                .orElse(""));
    }

    /** Saves everything written so far, on the caller's thread, or throws. */
    void flush() throws IOException {
        CompletableFuture.runAsync(() -> {}, spooler)
                .orTimeout(CLOSE_WITHIN_SECONDS, TimeUnit.SECONDS)
                .join();
        saveAll();
    }

    /** Whatever cannot be saved in time stays in the spool for the next start. */
    @Override
    public void close() throws InterruptedException {
        closing.countDown();
        for (ExecutorService thread : List.of(spooler, saver)) {
            thread.shutdown();
            thread.awaitTermination(CLOSE_WITHIN_SECONDS, TimeUnit.SECONDS);
        }
    }

    private void put(MatchRecord record) throws IOException {
        try {
            spool.put(record);
            spoolFailure = null;
        } catch (IOException e) {
            spoolFailure = e;
            throw e;
        }
    }

    private void saveSoon() {
        saver.execute(() -> persist("save results to the database", this::saveAll));
    }

    /** A record that the database refuses does not hold up the others. */
    private synchronized void saveAll() throws IOException {
        RuntimeException failure = null;
        for (Path file : spool.files()) {
            try {
                spool.read(file).ifPresent(rows::save);
                Files.deleteIfExists(file);
            } catch (StatementException e) {
                failure = e;
            }
        }
        if (failure != null) throw failure;
    }

    private interface Attempt {
        void run() throws IOException;
    }

    private void persist(String what, Attempt attempt) {
        for (int failures = 0; ; failures++) {
            try {
                attempt.run();
                if (failures > 0) LOG.info("Able to {} again", what);
                return;
            } catch (Throwable thrown) {
                if (failures == 0) report(what, thrown);
            }
            try {
                if (closing.await(RETRY_MILLIS, TimeUnit.MILLISECONDS)) return;
            } catch (InterruptedException e) {
                throw new IllegalStateException("a result writer must not be interrupted", e);
            }
        }
    }

    private static void report(String what, Throwable thrown) {
        try {
            LOG.error("Cannot {}; trying again every second", what, thrown);
        } catch (OutOfMemoryError stillNoMemory) {
            // The record matters more than the line in the log.
        }
    }

    private static ExecutorService thread(String name, int queued, RejectedExecutionHandler full) {
        return new ThreadPoolExecutor(
                1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(queued), task -> new Thread(task, name), full);
    }
}
