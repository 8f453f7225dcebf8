package cabinet.server.saves;

import cabinet.server.json.Json;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.saves.SaveUpdate.Answer;
import cabinet.server.saves.SaveUpdate.Verdict;
import cabinet.server.storage.Database;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table of saved data. Any thread that is never interrupted may call. */
final class SaveRows {
    private static final String ONE = "SELECT * FROM saved_data WHERE player = ? AND game_type = ?";
    private static final int FETCHED_AT_ONCE = 500;

    private final Database database;
    private final String node;

    SaveRows(Database database, String node) {
        this.database = database;
        this.node = node;
    }

    StoredData find(String player, String gameType) {
        return database.jdbi()
                .withHandle(sql -> read(sql, ONE, player, gameType))
                .orElseGet(StoredData::none);
    }

    /** By game type. */
    Map<String, ObjectNode> allOf(String player) {
        Map<String, ObjectNode> all = new TreeMap<>();
        database.jdbi()
                .useHandle(sql -> sql.select("SELECT * FROM saved_data WHERE player = ? AND revision > 0", player)
                        .map((row, context) -> Map.entry(
                                row.getString("game_type"), storedIn(row).fields()))
                        .forEach(entry -> all.put(entry.getKey(), entry.getValue())));
        return all;
    }

    void forEachOf(String gameType, Consumer<ObjectNode> visit) {
        database.jdbi()
                .useTransaction(sql -> sql.select("SELECT * FROM saved_data WHERE game_type = ?", gameType)
                        .setFetchSize(FETCHED_AT_ONCE)
                        .map((row, context) -> storedIn(row).fields())
                        .forEach(visit));
    }

    /** Within the caller's transaction. */
    Answer apply(Handle sql, SaveUpdate update) {
        Optional<StoredData> found = read(sql, ONE + " FOR UPDATE", update.player(), update.gameType());
        StoredData row = found.orElseGet(StoredData::none);
        if (!row.isFreeFor(update.matchId())) return new Answer(Verdict.IN_USE, row);
        // A row that is ahead of its own match is from play that the match's journal has lost.
        boolean own = update.matchId().equals(row.matchId()) && row.tick() <= update.tick();
        if (!own && row.revision() != update.revision()) return new Answer(Verdict.STALE, row);
        if (!own && !update.inUse() && update.changes().isEmpty()) return new Answer(Verdict.STORED, row);
        StoredData next = changed(
                row, row.fields().deepCopy().setAll(update.changes()), update.matchId(), update.tick(), update.inUse());
        write(sql, update.player(), update.gameType(), next, found.isEmpty());
        return new Answer(Verdict.STORED, next);
    }

    void release(Handle sql, String matchId) {
        sql.execute("UPDATE saved_data SET node = NULL WHERE node = ? AND match_id = ?", node, matchId);
    }

    /** A change from outside any match, which each that has a copy will find stale. */
    void edit(String player, String gameType, Consumer<ObjectNode> change) {
        database.useBriefTransaction(sql -> {
            Optional<StoredData> found = read(sql, ONE + " FOR UPDATE", player, gameType);
            StoredData row = found.orElseGet(StoredData::none);
            if (row.inUse())
                throw RequestRefusal.conflict("the player is in a match of this game; remove them from it, or wait");
            ObjectNode fields = row.fields().deepCopy();
            change.accept(fields);
            write(sql, player, gameType, changed(row, fields, null, 0, false), found.isEmpty());
        });
    }

    void delete(String player) {
        database.jdbi().useHandle(sql -> sql.execute("DELETE FROM saved_data WHERE player = ?", player));
    }

    private static StoredData changed(
            StoredData row, ObjectNode fields, @Nullable String matchId, int tick, boolean inUse) {
        return new StoredData(fields, row.revision() + (fields.equals(row.fields()) ? 0 : 1), matchId, tick, inUse);
    }

    private void write(Handle sql, String player, String gameType, StoredData row, boolean isNew) {
        sql.createUpdate(
                        isNew
                                ? "INSERT INTO saved_data VALUES (:player, :gameType, :fields, :revision, :match, :tick, :node)"
                                : "UPDATE saved_data SET fields = :fields, revision = :revision, match_id = :match, tick = :tick, node = :node WHERE player = :player AND game_type = :gameType")
                .bind("player", player)
                .bind("gameType", gameType)
                .bind("fields", Json.write(row.fields()))
                .bind("revision", row.revision())
                .bind("match", row.matchId())
                .bind("tick", row.tick())
                .bind("node", row.inUse() ? node : null)
                .execute();
    }

    private static Optional<StoredData> read(Handle sql, String query, String player, String gameType) {
        return sql.select(query, player, gameType)
                .map((row, context) -> storedIn(row))
                .findOne();
    }

    private static StoredData storedIn(ResultSet row) throws SQLException {
        try {
            return new StoredData(
                    Json.MAPPER.readValue(row.getString("fields"), ObjectNode.class),
                    row.getLong("revision"),
                    row.getString("match_id"),
                    row.getInt("tick"),
                    row.getString("node") != null);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("a row of saved data is not a JSON object", e);
        }
    }
}
