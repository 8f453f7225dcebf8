package cabinet.server.storage;

import cabinet.server.background.BackgroundThread;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * The locks that a host holds in a shared database for as long as it runs: one on its node's ID, and one on the whole,
 * which the nodes of a cluster share and a single host keeps to itself. PostgreSQL frees them when the host dies, but
 * not while it is paused or slow.
 */
public final class HostLocks implements AutoCloseable {
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** A machine that lost power says no goodbye. These notice it in 5 s, and its successor waits that long. */
    private static final String SETTINGS = "SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1;"
            + " SET tcp_keepalives_count = 3; SET tcp_user_timeout = 5000; SET lock_timeout = '6s'";

    private final PGSimpleDataSource source;
    private final DataFolder folder;
    private final boolean alone;
    private final BackgroundThread thread;
    private Handle session;
    private volatile boolean taken;

    /** Throws if another host runs that this one must not run beside. */
    public HostLocks(String url, DataFolder folder, boolean alone) throws IOException {
        this.source = Postgres.at(url);
        this.folder = folder;
        this.alone = alone;
        try {
            this.session = lock();
        } catch (JdbiException e) {
            throw Postgres.unusable(source, e);
        }
        this.thread = new BackgroundThread("host-locks");
        thread.every(CHECK_EVERY, this::regainIfLost);
    }

    /** Whether the node with this ID is connected to the database. */
    public static boolean areHeldBy(String node, Database database) {
        return !database.jdbi()
                .withHandle(sql -> sql.select("SELECT pg_try_advisory_xact_lock_shared(?)", keyOf(node, sql))
                        .mapTo(boolean.class)
                        .one());
    }

    /** Present if another host took the locks while this one was cut off from the database. */
    public Optional<String> trouble() {
        return taken ? Optional.of("another host has taken this one's place at the database") : Optional.empty();
    }

    @Override
    public void close() {
        thread.close();
        session.close();
    }

    private void regainIfLost() throws IOException {
        try {
            if (session.getConnection().isValid(0)) return;
            session.getConnection().close();
            session = lock();
            taken = false;
        } catch (SQLException | JdbiException away) {
            // The next check tries again.
        } catch (IOException refused) {
            taken = true;
            throw refused;
        }
    }

    private Handle lock() throws IOException {
        Handle sql = Jdbi.open(source);
        try {
            sql.execute(SETTINGS);
            if (!take(sql, alone ? "pg_advisory_lock" : "pg_advisory_lock_shared", "arcade")) {
                throw new IOException("%s is using %s; stop it, or give every host the same --redis-url"
                        .formatted(alone ? "another host" : "a host without Redis", Postgres.nameOf(source)));
            }
            if (!take(sql, "pg_advisory_lock", folder.node())) {
                throw new IOException(
                        "a node with the ID in " + folder.root()
                                + " is already running, so one of the two folders is a copy; stop the copy, and give each new node an empty folder with --data");
            }
            return sql;
        } catch (IOException | RuntimeException e) {
            sql.close();
            throw e;
        }
    }

    private static boolean take(Handle sql, String function, String name) {
        try {
            sql.execute("SELECT " + function + "(?)", keyOf(name, sql));
            return true;
        } catch (JdbiException e) {
            if (e.getCause() instanceof SQLException cause && LOCK_NOT_AVAILABLE.equals(cause.getSQLState())) {
                return false;
            }
            throw e;
        }
    }

    /** Locks belong to a whole database, which two arcades may share by keeping to a schema each. */
    private static long keyOf(String name, Handle sql) {
        String schema =
                sql.select("SELECT current_schema()").mapTo(String.class).one();
        return ByteBuffer.wrap(DigestUtils.sha256("cabinet " + schema + " " + name))
                .getLong();
    }
}
