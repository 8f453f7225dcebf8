package cabinet.server.registry;

import cabinet.server.cluster.Signals;
import cabinet.server.identity.NameRedactor;
import cabinet.server.storage.Database;
import cabinet.server.storage.TextColumn;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;

/** The errors that players' pages have reported of each version's view. Nothing but the Games page depends on them. */
final class ViewErrors {
    /** One message from one place, which is FILE:LINE or empty. */
    record ViewError(long id, String sha256, String message, String place, long reports, Instant lastAt) {}

    static final int KEPT_PER_VERSION = 10;

    private static final String TOPIC = "view-errors";
    private static final String COMMONEST_FIRST = " ORDER BY reports DESC, last_at DESC, id DESC";

    private final Database database;
    private final Signals signals;
    private final InstantSource clock;
    private volatile List<ViewError> all = List.of();

    ViewErrors(Database database, Signals signals, InstantSource clock) {
        this.database = database;
        this.signals = signals;
        this.clock = clock;
        signals.on(TOPIC, this::refresh);
    }

    /** The most reported first. It never blocks. */
    List<ViewError> of(String hash) {
        return all.stream().filter(error -> error.sha256.equals(hash)).toList();
    }

    /** Counts it if it is known. Otherwise it takes the place of the least reported, if there is no other. */
    synchronized void add(String hash, String message, String place) {
        database.jdbi().useTransaction(sql -> {
            // The version's row is where hosts take turns.
            var version = sql.select("SELECT sha256 FROM plugin_version WHERE sha256 = ? FOR UPDATE", hash);
            if (version.mapTo(String.class).findOne().isEmpty()) return;
            int known = sql.execute(
                    "UPDATE view_error SET reports = reports + 1, last_at = ? WHERE sha256 = ? AND message = ? AND place = ?",
                    clock.instant(),
                    hash,
                    message,
                    place);
            if (known == 0) insert(sql, hash, message, place);
        });
        signals.send(TOPIC);
        refresh();
    }

    /** A place is left alone: it names a file of the game, whatever a player is called. */
    void redact(NameRedactor names) {
        new TextColumn("view_error", "id", "message").rewrite(database.jdbi(), names::redact);
    }

    synchronized void refresh() {
        all = database.jdbi()
                .withHandle(sql -> sql.select("SELECT * FROM view_error" + COMMONEST_FIRST)
                        .map(ConstructorMapper.of(ViewError.class))
                        .list());
    }

    private void insert(Handle sql, String hash, String message, String place) {
        sql.execute(
                "DELETE FROM view_error WHERE sha256 = ? AND id NOT IN (SELECT id FROM view_error WHERE sha256 = ?"
                        + COMMONEST_FIRST + " LIMIT ?)",
                hash,
                hash,
                KEPT_PER_VERSION - 1);
        sql.execute(
                "INSERT INTO view_error (sha256, message, place, reports, last_at) VALUES (?, ?, ?, 1, ?)",
                hash,
                message,
                place,
                clock.instant());
    }
}
