package cabinet.server.storage;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.function.IORunnable;
import org.jdbi.v3.core.Handle;

/**
 * This host's right to the journals, rooms and saved data that name it. Another node takes that right away only once this one has
 * neither renewed it nor been heard for {@link #TAKEN_AFTER}, and this one stops relying on it a second sooner.
 */
public final class NodeLease {
    public static final Duration TAKEN_AFTER = Duration.ofMillis(3500);

    public static final Duration RELIED_ON_FOR = TAKEN_AFTER.minusSeconds(1);

    /** What the nodes know of each other apart from the database. */
    public interface Hearing {
        /** Whether for all of this time, up to now, this node's latest news was younger than {@link #RELIED_ON_FOR}. */
        boolean isHeard(Duration throughout);

        /** Whether this node has listened for {@link #TAKEN_AFTER}, and had no news of that one. */
        boolean hasStopped(String node);
    }

    private final Database database;
    private final String node;
    private final Hearing hearing;
    private final List<Runnable> onOusted = new CopyOnWriteArrayList<>();
    private volatile long renewedAt;

    /** Gives up whatever this host's last run owned, to be taken like that of any dead node. */
    public NodeLease(Database database, String node, Hearing hearing) {
        this.database = database;
        this.node = node;
        this.hearing = hearing;
        this.renewedAt = System.nanoTime();
        database.useBriefTransaction(sql -> {
            resign(sql);
            insert(sql);
        });
    }

    public String node() {
        return node;
    }

    /** Whether no other node can have taken over. It takes no lock. */
    public boolean isSure() {
        long overdue = System.nanoTime() - renewedAt - RELIED_ON_FOR.toNanos();
        return overdue < 0 || hearing.isHeard(Duration.ofNanos(overdue));
    }

    public Duration sinceRenewal() {
        return Duration.ofNanos(System.nanoTime() - renewedAt);
    }

    /** Whether a shared database has stopped answering, which a request would take seconds to find out. */
    public boolean isDatabaseAway() {
        return database.isShared() && sinceRenewal().compareTo(RELIED_ON_FOR) > 0;
    }

    /** The action runs when this host finds that another took it for dead. It must not block. */
    public void whenOusted(Runnable action) {
        onOusted.add(action);
    }

    /**
     * Renews the lease in PostgreSQL, in one transaction with the work, during which nothing can be taken from this
     * host. The work must find out what has been taken before, since the lease is relied on again once it is done.
     */
    public void renewWith(IORunnable work) throws IOException {
        long began = System.nanoTime();
        database.useBriefTransaction(sql -> {
            if (sql.execute("UPDATE node_lease SET renewed_at = CURRENT_TIMESTAMP WHERE node = ?", node) == 0) {
                insert(sql);
                onOusted.forEach(Runnable::run);
            }
            work.run();
        });
        renewedAt = began;
    }

    /** Frees the journals and rooms of the nodes that are dead, and returns those nodes. */
    public List<String> oustTheDead() {
        String stale =
                "renewed_at < CURRENT_TIMESTAMP - INTERVAL '%s' SECOND".formatted(TAKEN_AFTER.toMillis() / 1000.0);
        List<String> dead = new ArrayList<>();
        List<String> unrenewed = database.jdbi()
                .withHandle(sql -> sql.select("SELECT node FROM node_lease WHERE node <> ? AND " + stale, node)
                        .mapTo(String.class)
                        .list());
        for (String other : unrenewed) {
            if (!hearing.hasStopped(other)) continue;
            database.useBriefTransaction(sql -> {
                if (sql.execute("DELETE FROM node_lease WHERE node = ? AND " + stale, other) == 0) return;
                freeWhatHasNoOwner(sql);
                dead.add(other);
            });
        }
        return dead;
    }

    /** Lets the other nodes take all that this host still owns, without waiting. */
    public void resign() {
        database.useBriefTransaction(this::resign);
    }

    private void resign(Handle sql) {
        // An embedded database has no other hosts, whatever its folder was called before.
        sql.execute("DELETE FROM node_lease WHERE node = ? OR ?", node, !database.isShared());
        freeWhatHasNoOwner(sql);
    }

    private void insert(Handle sql) {
        sql.execute("INSERT INTO node_lease VALUES (?, CURRENT_TIMESTAMP)", node);
    }

    /** The first condition lets the index pass over the many rows without a node. */
    private static void freeWhatHasNoOwner(Handle sql) {
        for (String table : List.of("journal", "room", "saved_data")) {
            sql.execute("UPDATE " + table
                    + " SET node = NULL WHERE node > '' AND node NOT IN (SELECT node FROM node_lease)");
        }
    }
}
