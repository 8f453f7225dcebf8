package cabinet.server.journal;

import cabinet.server.json.Json;
import cabinet.server.match.MatchNote;
import cabinet.server.match.OpenMatch;
import cabinet.server.seat.MatchTag;
import cabinet.server.storage.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** The journals' tables. A change that names an epoch does nothing once the journal has another owner. */
final class JournalRows {
    private static final String OWNED = " WHERE match_id = ? AND epoch = ? AND node = ?";

    private final Jdbi jdbi;
    private final String node;

    JournalRows(Database database, String node) {
        this.jdbi = database.jdbi();
        this.node = node;
    }

    Optional<JournalRow> find(String matchId) {
        return select("WHERE match_id = ?", matchId).stream().findFirst();
    }

    List<JournalRow> tagged(MatchTag tag) {
        return select("WHERE match_id BETWEEN ? AND ?", tag.firstId(), tag.lastId());
    }

    Optional<JournalRow> unfinishedInRoom(String code) {
        return select("WHERE room = ? AND state <> 'crashed'", code).stream().findFirst();
    }

    List<JournalRow> withPlayer(String playerKey) {
        return select("WHERE match_id IN (SELECT match_id FROM journal_player WHERE player_key = ?)", playerKey);
    }

    /** Hosts that take over together each begin somewhere else. */
    List<JournalRow> orphans() {
        List<JournalRow> all = new ArrayList<>(select("WHERE state = 'live' AND COALESCE(node, '') = ''"));
        Collections.shuffle(all);
        return all;
    }

    List<JournalRow> expired(JournalRow.State state, Instant now) {
        return select("WHERE state = ? AND expires_millis < ?", state.label(), now.toEpochMilli());
    }

    /** The crashed matches whose journals do not fit beside the newer ones. */
    List<JournalRow> crashedBeyond(int most, long mostBytes) {
        return select(
                "WHERE match_id IN (SELECT match_id FROM (SELECT match_id, COUNT(*) OVER newest AS place,"
                        + " SUM(bytes) OVER newest AS total FROM journal WHERE state = 'crashed'"
                        + " WINDOW newest AS (ORDER BY expires_millis DESC, match_id)) ranked WHERE place > ? OR total > ?)",
                most,
                mostBytes);
    }

    boolean names(String hash) {
        return !select("WHERE hash = ? FETCH FIRST ROW ONLY", hash).isEmpty();
    }

    long countAsleepOf(String opener) {
        return number("SELECT COUNT(*) FROM journal WHERE opener = ? AND state = 'asleep'", opener);
    }

    JournalUsage usage(long openBytes) {
        ToLongFunction<JournalRow.State> count =
                state -> number("SELECT COUNT(*) FROM journal WHERE state = ?", state.label());
        return new JournalUsage(
                count.applyAsLong(JournalRow.State.LIVE),
                count.applyAsLong(JournalRow.State.ASLEEP),
                count.applyAsLong(JournalRow.State.CRASHED),
                openBytes + number("SELECT COALESCE(SUM(bytes), 0) FROM journal WHERE state IN ('asleep', 'crashed')"));
    }

    /** How far each journal that this host owns has been written, by match and epoch. They are locked until the transaction ends. */
    Map<Map.Entry<String, Integer>, Long> lockOwned() {
        return jdbi.withHandle(sql -> sql.select(
                        "SELECT match_id, epoch, bytes FROM journal WHERE node = ? FOR UPDATE", node)
                .map((row, context) -> Map.entry(Map.entry(row.getString(1), row.getInt(2)), row.getLong(3)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    /** It may be repeated, if its answer was lost. */
    void insert(MatchNote.Opened match) {
        if (find(match.matchId()).isPresent()) return;
        execute(
                "INSERT INTO journal VALUES (?, 'live', ?, 0, ?, ?, ?, 0, 0, 0, NULL, NULL)",
                match.matchId(),
                node,
                match.hash(),
                match.room(),
                match.opener());
    }

    /** Makes this host the owner of a live or sleeping journal that has none, and returns its row as it then is. */
    Optional<JournalRow> claim(JournalRow was) {
        boolean claimed = execute(
                "UPDATE journal SET state = 'live', node = ?, epoch = epoch + 1, resumes = resumes + 1"
                        + " WHERE match_id = ? AND epoch = ? AND node IS NULL AND state <> 'crashed'",
                node,
                was.matchId(),
                was.epoch());
        return claimed ? find(was.matchId()) : Optional.empty();
    }

    void strike(MatchTag tag) {
        execute("UPDATE journal SET strikes = strikes + 1 WHERE match_id BETWEEN ? AND ?", tag.firstId(), tag.lastId());
    }

    void setBytes(String matchId, long bytes) {
        execute("UPDATE journal SET bytes = ? WHERE match_id = ?", bytes, matchId);
    }

    void clearSuspicion(String matchId, int epoch) {
        execute("UPDATE journal SET resumes = 0, strikes = 0" + OWNED, matchId, epoch, node);
    }

    /** A host that lets go of a match of its own accord was not taken down by it, so that resume is not counted. */
    void release(String matchId, int epoch, boolean counted) {
        execute(
                "UPDATE journal SET node = NULL, resumes = GREATEST(resumes - ?, 0)" + OWNED,
                counted ? 0 : 1,
                matchId,
                epoch,
                node);
    }

    /** The same after a resume that failed, which is counted. */
    void giveBack(String matchId) {
        execute("UPDATE journal SET node = NULL WHERE match_id = ? AND node = ?", matchId, node);
    }

    /** @param sleeper null for a match that has crashed */
    void shelve(
            String matchId, int epoch, long bytes, Set<String> playerKeys, Instant until, @Nullable OpenMatch sleeper) {
        jdbi.useTransaction(sql -> {
            boolean owned = execute(
                    "UPDATE journal SET node = NULL, resumes = 0, strikes = 0, state = ?, bytes = ?, expires_millis = ?, summary = ?"
                            + OWNED,
                    (sleeper == null ? JournalRow.State.CRASHED : JournalRow.State.ASLEEP).label(),
                    bytes,
                    until.toEpochMilli(),
                    sleeper == null ? null : Json.write(sleeper),
                    matchId,
                    epoch,
                    node);
            if (!owned) return;
            sql.execute("DELETE FROM journal_player WHERE match_id = ?", matchId);
            for (String key : playerKeys) sql.execute("INSERT INTO journal_player VALUES (?, ?)", key, matchId);
            if (sleeper != null) sql.execute("UPDATE match_history SET node = '' WHERE match_id = ?", matchId);
        });
    }

    /** Returns whether the journal was still at this epoch. */
    boolean delete(String matchId, int epoch) {
        return execute("DELETE FROM journal WHERE match_id = ? AND epoch = ?", matchId, epoch);
    }

    private boolean execute(String statement, @Nullable Object... values) {
        return jdbi.withHandle(sql -> sql.execute(statement, values)) > 0;
    }

    private long number(String query, Object... values) {
        return jdbi.withHandle(
                sql -> sql.select(query, values).mapTo(long.class).one());
    }

    private List<JournalRow> select(String condition, Object... values) {
        return jdbi.withHandle(sql -> sql.select("SELECT * FROM journal " + condition, values)
                .map((row, context) -> rowOf(row))
                .list());
    }

    private static JournalRow rowOf(ResultSet row) throws SQLException {
        var state = JournalRow.State.valueOf(row.getString("state").toUpperCase(Locale.ROOT));
        String summary = row.getString("summary");
        return new JournalRow(
                row.getString("match_id"),
                state,
                row.getString("node"),
                row.getInt("epoch"),
                row.getInt("resumes"),
                row.getInt("strikes"),
                state == JournalRow.State.ASLEEP
                        ? Uncheck.get(() -> Json.MAPPER.readValue(summary, OpenMatch.class))
                        : null);
    }
}
