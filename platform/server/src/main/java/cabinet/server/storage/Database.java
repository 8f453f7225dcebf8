package cabinet.server.storage;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.flywaydb.core.Flyway;
import org.h2.api.ErrorCode;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.CaseStrategy;
import org.jdbi.v3.core.mapper.reflect.ReflectionMappers;
import org.jdbi.v3.core.statement.StatementExceptions;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The migrated database. A commit is on disk when it returns. Never interrupt a thread that uses it: H2 would close its
 * file.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 8;
    private static final int WAIT_FOR_CONNECTION_MILLIS = 3_000;
    private static final int MIGRATIONS_OF_FIRST_RELEASE = 5;
    private static final String LATEST = "latest";

    private final HikariDataSource pool;
    private final Jdbi jdbi;
    private final boolean shared;
    private final @Nullable H2Recovery recovery;
    private final @Nullable H2Compactor compactor;

    private Database(DataSource source, boolean shared, String schemaVersion) {
        this.shared = shared;
        HikariConfig config = new HikariConfig();
        config.setPoolName("database");
        config.setDataSource(source);
        config.setMaximumPoolSize(CONNECTIONS);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(WAIT_FOR_CONNECTION_MILLIS);
        if (shared) config.setConnectionInitSql(Postgres.SYNC_COMMITS);
        pool = new HikariDataSource(config);
        try {
            migrateTo(schemaVersion);
        } catch (RuntimeException e) {
            pool.close();
            throw e;
        }
        recovery = shared ? null : new H2Recovery(pool);
        jdbi = recovery == null ? Jdbi.create(pool) : Jdbi.create(recovery);
        // By default a failure's message lists the statement's values, which would put players' names in the log.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        // By default it goes by the locale, and in Turkish the column ID is not "id".
        jdbi.getConfig(ReflectionMappers.class).setCaseChange(CaseStrategy.LOWER);
        compactor = shared ? null : new H2Compactor(jdbi);
    }

    /** Opens the embedded H2 database of a data folder. */
    public static Database embedded(DataFolder folder) throws IOException {
        return embedded(folder, LATEST);
    }

    /** The same, migrated no further than the given version, as the rows of an older backup need. */
    public static Database embedded(DataFolder folder, String schemaVersion) throws IOException {
        H2File file = new H2File(folder);
        file.check();
        if (Files.exists(file.path())) {
            List<String> migrations = peekAtMigrations(file);
            // The store is made once the database is whole. Without it, this is a first start that was cut off.
            if (migrations.size() < MIGRATIONS_OF_FIRST_RELEASE && FolderStore.existsIn(folder)) {
                throw file.damaged("damaged or open in another program");
            }
            refuseNewer(migrations, folder.root().toString());
        }
        Database database = new Database(file.forWriting(), false, schemaVersion);
        DataFolder.syncNames(folder.root());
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
            throw Postgres.unusable(source, e);
        }

        return new Database(source, true, schemaVersion);
    }

    /** Where this database's large files are: in it if it is shared, and otherwise beside it. */
    public BlobStore store(DataFolder folder) {
        return shared ? sharedStore() : FolderStore.in(folder);
    }

    public BlobStore sharedStore() {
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
                                && String.valueOf(sql.getSQLState()).matches("(08|57P).*|25P03")));
    }

    /** The number in a migration's name. */
    public static String versionOf(String migration) {
        return migration.substring(1, migration.indexOf("__"));
    }

    /**
     * A transaction on rows that another node would take over. PostgreSQL ends it if this node is paused half way, or the
     * heir would wait for its locks.
     */
    public <X extends Exception> void useBriefTransaction(HandleConsumer<X> work) throws X {
        jdbi.useTransaction(sql -> {
            if (shared)
                sql.execute("SET LOCAL idle_in_transaction_session_timeout = " + NodeLease.RELIED_ON_FOR.toMillis());
            work.useHandle(sql);
        });
    }

    /** Whether other hosts may use it too. */
    public boolean isShared() {
        return shared;
    }

    public Jdbi jdbi() {
        return jdbi;
    }

    /** Why the embedded database is closed, if it is. A shared one that is away is no fault of this host's. */
    public Optional<String> trouble() {
        return recovery == null ? Optional.empty() : recovery.trouble();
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
        if (recovery != null) recovery.close();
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

    private static List<String> peekAtMigrations(H2File file) throws IOException {
        try (Handle sql = Jdbi.open(file.forReading())) {
            return migrations(sql);
        } catch (JdbiException e) {
            int code = e.getCause() instanceof SQLException cause ? cause.getErrorCode() : 0;
            if (code == ErrorCode.FILE_VERSION_ERROR_1)
                throw newer(file.folder().root().toString());
            if (code == ErrorCode.FILE_CORRUPTED_1 || code == ErrorCode.IO_EXCEPTION_1) throw file.damaged("damaged");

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
