package cabinet.server.background;

import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread that runs tasks in turn. Whatever a task throws, an {@link OutOfMemoryError} too, is logged and the next
 * one runs; a bare executor would silently never repeat it. It is never interrupted, so tasks may use the database.
 */
public final class BackgroundThread implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundThread.class);
    private static final int FINISH_WITHIN_SECONDS = 10;

    private final String name;
    private final ScheduledThreadPoolExecutor executor;
    private boolean failing;

    public BackgroundThread(String name) {
        this.name = name;
        this.executor = new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    Thread made = new Thread(task, name);
                    made.setDaemon(true);
                    return made;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        executor.prestartCoreThread();
    }

    /** A task that comes after {@link #close} is dropped. */
    public void soon(IORunnable task) {
        executor.execute(() -> run(task));
    }

    /** The first time is after one pause. */
    public void every(Duration pause, IORunnable task) {
        var unused = executor.scheduleWithFixedDelay(
                () -> run(task), pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    public boolean isClosed() {
        return executor.isShutdown();
    }

    /** Waits, though not for ever, for the tasks that are due. */
    @Override
    public void close() {
        executor.shutdown();
        try {
            if (!executor.awaitTermination(FINISH_WITHIN_SECONDS, TimeUnit.SECONDS)) LOG.warn("{} is still busy", name);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(IORunnable task) {
        try {
            task.run();
            failing = false;
        } catch (Throwable thrown) {
            if (!failing) report(thrown);
        }
    }

    private void report(Throwable thrown) {
        try {
            LOG.error("{} failed", name, thrown);
            failing = true;
        } catch (OutOfMemoryError stillNoMemory) {
            // The next failure is reported instead.
        }
    }
}
