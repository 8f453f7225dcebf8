package cabinet.server.storage;

import java.sql.SQLException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.mvstore.MVStore;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps H2's file from growing ten times faster than its data. Each commit writes a chunk, which stays whole while one
 * page of it is in use. H2's own thread would move such pages, but WRITE_DELAY=0 turns that thread off.
 */
final class Compactor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Compactor.class);
    private static final int EVERY_SECONDS = 2;
    private static final int BELOW_PERCENT_IN_USE = 50;
    private static final int BYTES_AT_ONCE = 4 << 20;

    private final Jdbi jdbi;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "compactor"));
    private boolean failing;

    Compactor(Jdbi jdbi) {
        this.jdbi = jdbi;
        var unused = thread.scheduleWithFixedDelay(this::compact, EVERY_SECONDS, EVERY_SECONDS, TimeUnit.SECONDS);
    }

    synchronized void compact() {
        if (thread.isShutdown()) return;
        try (Handle sql = jdbi.open()) {
            var session = (SessionLocal)
                    sql.getConnection().unwrap(JdbcConnection.class).getSession();
            MVStore file = session.getDatabase().getStore().getMvStore();
            if (file.compact(BELOW_PERCENT_IN_USE, BYTES_AT_ONCE)) file.commit();
            failing = false;
        } catch (SQLException | RuntimeException e) {
            if (!failing) LOG.warn("The database's file could not be compacted", e);
            failing = true;
        }
    }

    /** Waits for a round that is under way. */
    @Override
    public synchronized void close() {
        thread.shutdown();
    }
}
