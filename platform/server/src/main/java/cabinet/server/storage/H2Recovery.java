package cabinet.server.storage;

import cabinet.server.background.BackgroundThread;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Optional;
import org.h2.mvstore.MVStore;
import org.jdbi.v3.core.ConnectionFactory;
import org.jdbi.v3.core.Jdbi;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens H2 again after a write has failed, as on a full disk. H2 then closes its file, but keeps the dead database and
 * hands it to every new connection. Until it is back, whoever asks for a connection is told why at once.
 */
final class H2Recovery implements ConnectionFactory, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(H2Recovery.class);
    private static final Duration TRY_EVERY = Duration.ofSeconds(1);

    private final HikariDataSource pool;
    private final BackgroundThread thread = new BackgroundThread("database-recovery");
    private volatile org.h2.engine.Database running;
    private boolean discarded;

    H2Recovery(HikariDataSource pool) {
        this.pool = pool;
        this.running = open();
        thread.every(TRY_EVERY, this::reopenIfClosed);
    }

    @Override
    public Connection openConnection() throws SQLException {
        Optional<String> trouble = trouble();
        if (trouble.isPresent()) throw new SQLTransientConnectionException(trouble.get(), file().getPanicException());
        return pool.getConnection();
    }

    /** Why the database is closed, if it is. */
    Optional<String> trouble() {
        MVStore file = file();
        if (!file.isClosed()) return Optional.empty();
        return Optional.of(Optional.ofNullable(file.getPanicException())
                .flatMap(DiskErrors::reasonIn)
                .map(reason -> "the database cannot be written (" + reason + ")")
                .orElse("the database closed after a failure"));
    }

    @Override
    public void close() {
        thread.close();
    }

    private void reopenIfClosed() {
        Optional<String> trouble = trouble();
        if (trouble.isEmpty()) return;
        // Only once: H2 forgets a database by its name, which by the next try may be the new one's.
        if (!discarded) {
            LOG.error("Trying every second to open the database again, since {}", trouble.get());
            running.shutdownImmediately();
            pool.getHikariPoolMXBean().softEvictConnections();
            discarded = true;
        }
        running = open();
        discarded = false;
        LOG.info("The database is open again");
    }

    private org.h2.engine.Database open() {
        return Jdbi.create(pool).withHandle(sql -> H2File.databaseBehind(sql.getConnection()));
    }

    private MVStore file() {
        return running.getStore().getMvStore();
    }
}
