package cabinet.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;

/** The migrated database. Never interrupt a thread that uses it: H2 would close its file. */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 8;
    private static final int WAIT_FOR_CONNECTION_MILLIS = 3_000;

    private final HikariDataSource pool;
    private final Jdbi jdbi;

    private Database(String url) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("database");
        config.setJdbcUrl(url);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT_FOR_CONNECTION_MILLIS);
        pool = new HikariDataSource(config);
        try {
            Flyway.configure().dataSource(pool).locations("classpath:db").load().migrate();
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        jdbi = Jdbi.create(pool);
    }

    /** Opens the embedded H2 database of a data folder. */
    public static Database embedded(DataFolder folder) throws IOException {
        Path file = folder.root().resolve("cabinet");
        if (file.toString().contains(";")) {
            throw new IOException("H2 cannot use a path with a semicolon; choose another folder with --data");
        }
        // Without WRITE_DELAY=0, H2 loses commits when the process is killed. The host closes it, after its last write.
        return new Database("jdbc:h2:file:" + file + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE");
    }

    public Jdbi jdbi() {
        return jdbi;
    }

    @Override
    public void close() {
        pool.close();
    }
}
