package cabinet.server.registry;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread for work on the database, which is therefore never interrupted. A chore that fails is logged. */
final class Chores implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Chores.class);
    private static final int FINISH_WITHIN_SECONDS = 10;

    private final String name;
    private final ScheduledThreadPoolExecutor thread;
    private boolean failing;

    Chores(String name) {
        this.name = name;
        this.thread = new ScheduledThreadPoolExecutor(
                1,
                task -> {
                    Thread made = new Thread(task, name);
                    made.setDaemon(true);
                    return made;
                },
                new ThreadPoolExecutor.DiscardPolicy());
        thread.prestartCoreThread();
    }

    void soon(IORunnable chore) {
        thread.execute(() -> run(chore));
    }

    /** The first time is after one pause. */
    void every(Duration pause, IORunnable chore) {
        var unused = thread.scheduleWithFixedDelay(
                () -> run(chore), pause.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        thread.shutdown();
        try {
            if (!thread.awaitTermination(FINISH_WITHIN_SECONDS, TimeUnit.SECONDS)) LOG.warn("{} is still busy", name);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(IORunnable chore) {
        try {
            chore.run();
            failing = false;
        } catch (IOException | RuntimeException e) {
            if (!failing) LOG.error("{} failed", name, e);
            failing = true;
        }
    }
}
