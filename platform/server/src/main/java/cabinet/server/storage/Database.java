package cabinet.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import javax.sql.DataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** The migrated database. Never interrupt a thread that uses it: H2 would close its file. */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 8;
    private static final int WAIT_FOR_CONNECTION_MILLIS = 3_000;
    private static final String LATEST = "latest";

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final boolean shared;
    private @Nullable Compactor compactor;

    private Database(DataSource source, boolean shared, String schemaVersion) {
        this.shared = shared;
        HikariConfig config = new HikariConfig();
        config.setPoolName("database");
        config.setDataSource(source);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT_FOR_CONNECTION_MILLIS);
        pool = new HikariDataSource(config);
        try {
            migrateTo(schemaVersion);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        // By default a failure's message lists the statement's values, which would put players' names in the log.
        jdbi = Jdbi.create(pool)
                .configure(
                        StatementExceptions.class,
                        failures -> failures.setMessageRendering(StatementExceptions.MessageRendering.NONE));
    }

    /** Opens the embedded H2 database of a data folder. */
    public static Database embedded(DataFolder folder) throws IOException {
        return embedded(folder, LATEST);
    }

    /** The same, migrated no further than the given version, as the rows of an older backup need. */
    public static Database embedded(DataFolder folder, String schemaVersion) throws IOException {
        Path file = folder.root().resolve("cabinet");
        if (file.toString().contains(";")) {
            throw new IOException("H2 cannot use a path with a semicolon; choose another folder with --data");
        }
        String url = "jdbc:h2:file:" + file;
        if (Files.exists(Path.of(file + ".mv.db")))
            refuseNewer(peekAtMigrations(url, folder), folder.root().toString());
        // Without WRITE_DELAY=0, H2 loses commits when the process is killed. The host closes it, after its last write.
        JdbcDataSource source = new JdbcDataSource();
        source.setURL(url + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE");
        Database database = new Database(source, false, schemaVersion);
        database.compactor = new Compactor(database.jdbi);
        return database;
    }

    /** Opens a PostgreSQL database that other hosts may use too. */
    public static Database shared(String url) throws IOException {
        return shared(url, LATEST);
    }

    public static Database shared(String url, String schemaVersion) throws IOException {
        PGSimpleDataSource source = Postgres.at(url);
        try (Handle sql = Jdbi.open(source)) {
            boolean migrated = sql.select("SELECT to_regclass('flyway_schema_history') IS NOT NULL")
                    .mapTo(boolean.class)
                    .one();
            if (migrated) refuseNewer(migrations(sql), Postgres.nameOf(source));
        } catch (JdbiException e) {
            throw new IOException("cannot use %s (%s); check --database-url"
                    .formatted(
                            Postgres.nameOf(source),
                            ExceptionUtils.getRootCause(e).getMessage()));
        }
        return new Database(source, true, schemaVersion);
    }

    /** Where this database's large files are: in it if it is shared, and otherwise beside it. */
    public Store store(DataFolder folder) {
        return shared ? sharedStore() : FolderStore.in(folder);
    }

    public Store sharedStore() {
        return new DatabaseStore(jdbi);
    }

    /** Throws if any of these migrations is not one of this version's. */
    public static void refuseNewer(List<String> migrations, String owner) throws IOException {
        if (migrations.stream().anyMatch(script -> Database.class.getResource("/db/" + script) == null)) {
            throw newer(owner);
        }
    }

    /** Whether a failure comes of a lost connection, or a server that is shutting down. */
    public static boolean isAwayIn(Throwable failure) {
        return ExceptionUtils.stream(failure)
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || (cause instanceof SQLException sql
                                && String.valueOf(sql.getSQLState()).matches("(08|57P).*")));
    }

    /** The number in a migration's name. */
    public static String versionOf(String migration) {
        return migration.substring(1, migration.indexOf("__"));
    }

    public Jdbi jdbi() {
        return jdbi;
    }

    /** The names of the migrations it has been through, in order. */
    public List<String> migrations() {
        return jdbi.withHandle(Database::migrations);
    }

    /** Runs the migrations that are left. */
    public void migrate() {
        migrateTo(LATEST);
    }

    @Override
    public void close() {
        if (compactor != null) compactor.close();
        pool.close();
    }

    private void migrateTo(String schemaVersion) {
        Flyway.configure()
                .dataSource(pool)
                .locations("classpath:db")
                .target(schemaVersion)
                .load()
                .migrate();
    }

    /** Read-only, because H2 writes to a file merely on opening it. */
    private static List<String> peekAtMigrations(String url, DataFolder folder) throws IOException {
        try (Handle sql = Jdbi.open(url + ";ACCESS_MODE_DATA=r;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE")) {
            return migrations(sql);
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException cause && cause.getErrorCode() == ErrorCode.FILE_VERSION_ERROR_1) {
                throw newer(folder.root().toString());
            }
            // A first start that was cut off has no migrations yet. Any other fault shows when it is opened in earnest.
            return List.of();
        }
    }

    private static List<String> migrations(Handle sql) {
        return sql.select("SELECT \"script\" FROM \"flyway_schema_history\" WHERE \"version\" IS NOT NULL"
                        + " ORDER BY \"installed_rank\"")
                .mapTo(String.class)
                .list();
    }

    private static IOException newer(String owner) {
        return new IOException(
                owner + " is from a newer Cabinet, and was left as it is; use that version or a later one");
    }
}
