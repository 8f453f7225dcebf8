package cabinet.server.replay;

import cabinet.server.storage.Database;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IORunnable;
import org.jdbi.v3.core.Jdbi;

/** What the database knows of the stored replays. */
final class ReplayRows {
    private static final int AT_ONCE = 200;

    /** A stored replay. */
    record Row(String matchId, long bytes, long storedMillis) {}

    /** The replays stored since some moment; with none, the oldest time is 0. */
    record Totals(long count, long bytes, long oldestMillis) {}

    private final Jdbi jdbi;

    ReplayRows(Database database) {
        this.jdbi = database.jdbi();
    }

    /** Has the replay stored and notes it, unless one of a later epoch is there already. */
    void put(RecordingFile replay, ReplayFile.Header header, long bytes, Instant now, IORunnable store)
            throws IOException {
        String matchId = replay.matchId();
        jdbi.useTransaction(sql -> {
            var stored = sql.select("SELECT epoch FROM replay WHERE match_id = ? FOR UPDATE", matchId)
                    .mapTo(int.class);
            if (stored.findOne().orElse(0) > replay.epoch()) return;
            store.run();
            sql.execute("DELETE FROM replay WHERE match_id = ?", matchId);
            sql.execute(
                    "INSERT INTO replay VALUES (?, ?, ?, ?, ?, ?)",
                    matchId,
                    header.hash(),
                    bytes,
                    now.toEpochMilli(),
                    replay.epoch(),
                    header.stayIn() != null);
            sql.execute("UPDATE erasure SET replay_scrubbed = FALSE WHERE match_id = ?", matchId);
        });
    }

    void delete(String matchId) {
        jdbi.useHandle(sql -> sql.execute("DELETE FROM replay WHERE match_id = ?", matchId));
    }

    boolean names(String hash) {
        return jdbi.withHandle(sql -> sql.select("SELECT 1 FROM replay WHERE hash = ? FETCH FIRST ROW ONLY", hash)
                .mapTo(int.class)
                .findOne()
                .isPresent());
    }

    List<Row> oldest(boolean onlyOfStays) {
        return jdbi.withHandle(sql -> sql.select("SELECT * FROM replay" + (onlyOfStays ? " WHERE of_stay = TRUE" : "")
                        + " ORDER BY stored_millis FETCH FIRST " + AT_ONCE + " ROWS ONLY")
                .map((row, context) ->
                        new Row(row.getString("match_id"), row.getLong("bytes"), row.getLong("stored_millis")))
                .list());
    }

    long bytesOfStays() {
        return jdbi.withHandle(sql -> sql.select("SELECT COALESCE(SUM(bytes), 0) FROM replay WHERE of_stay = TRUE")
                .mapTo(long.class)
                .one());
    }

    /** Whether the one that is stored was recorded before the match last changed hands. */
    boolean hasEarlierThan(RecordingFile replay) {
        return jdbi.withHandle(sql -> sql.select(
                        "SELECT 1 FROM replay WHERE match_id = ? AND epoch < ?", replay.matchId(), replay.epoch())
                .mapTo(int.class)
                .findOne()
                .isPresent());
    }

    Totals since(Instant moment) {
        return jdbi.withHandle(sql -> sql.select(
                        "SELECT COUNT(*), SUM(bytes), MIN(stored_millis) FROM replay WHERE stored_millis >= ?",
                        moment.toEpochMilli())
                .map((row, context) -> new Totals(row.getLong(1), row.getLong(2), row.getLong(3)))
                .one());
    }

    ReplayRetention retention() {
        return jdbi.withHandle(sql -> sql.select("SELECT * FROM replay_retention")
                .map((row, context) -> new ReplayRetention(
                        row.getObject("max_days", Integer.class), row.getObject("max_bytes", Long.class)))
                .findOne()
                .orElse(ReplayRetention.EVERYTHING));
    }

    void retain(ReplayRetention retention) {
        jdbi.useTransaction(sql -> {
            sql.execute("DELETE FROM replay_retention");
            sql.createUpdate("INSERT INTO replay_retention VALUES (1, ?, ?)")
                    .bind(0, retention.maxDays())
                    .bind(1, retention.maxBytes())
                    .execute();
        });
    }

    /** Some stored replays that still hold erased names. */
    List<String> dueForRedaction() {
        return jdbi.withHandle(sql -> sql.select("SELECT DISTINCT e.match_id FROM erasure e JOIN replay r"
                        + " ON r.match_id = e.match_id WHERE e.replay_scrubbed = FALSE")
                .mapTo(String.class)
                .list());
    }

    /** The erased players whose names the match's replay may still hold. */
    Set<Integer> unredacted(String matchId) {
        return jdbi.withHandle(
                sql -> sql.select("SELECT player FROM erasure WHERE match_id = ? AND replay_scrubbed = FALSE", matchId)
                        .mapTo(Integer.class)
                        .set());
    }

    /** Rewrites a replay while holding its row, so that no other host rewrites it at the same time. */
    void redactNames(String matchId, Rewrite rewrite) throws IOException {
        jdbi.useTransaction(sql -> {
            var row = sql.select("SELECT 1 FROM replay WHERE match_id = ? FOR UPDATE", matchId)
                    .mapTo(int.class);
            Set<Integer> players = row.findOne().isPresent() ? unredacted(matchId) : Set.of();
            if (players.isEmpty()) return;
            rewrite.without(players);
            for (int player : players) {
                sql.execute(
                        "UPDATE erasure SET replay_scrubbed = TRUE WHERE match_id = ? AND player = ?", matchId, player);
            }
        });
    }

    interface Rewrite {
        void without(Set<Integer> players) throws IOException;
    }
}
