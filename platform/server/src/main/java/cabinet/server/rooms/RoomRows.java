package cabinet.server.rooms;

import cabinet.server.json.Json;
import cabinet.server.storage.Database;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;
import org.jdbi.v3.core.Jdbi;

/** The table of rooms. Only the node that a row names may change it. */
final class RoomRows {

    /** A room, and when it last changed. */
    record RoomRow(SavedRoom room, Instant savedAt) {}

    private final Jdbi jdbi;
    private final String node;

    RoomRows(Database database, String node) {
        this.jdbi = database.jdbi();
        this.node = node;
    }

    Optional<RoomRow> find(String code) {
        return jdbi.withHandle(sql -> sql.select("SELECT * FROM room WHERE code = ?", code)
                .map((row, context) ->
                        new RoomRow(parse(row.getString("saved")), Instant.ofEpochMilli(row.getLong("saved_millis"))))
                .findOne());
    }

    /** Returns false if the code is that of a room which this node does not have. */
    boolean save(SavedRoom room, Instant now) {
        String json = Json.write(room);
        return execute(
                        "UPDATE room SET saved = ?, saved_millis = ? WHERE code = ? AND node = ?",
                        json,
                        now.toEpochMilli(),
                        room.code(),
                        node)
                || (find(room.code()).isEmpty()
                        && execute(
                                "INSERT INTO room VALUES (?, ?, ?, ?)", room.code(), node, json, now.toEpochMilli()));
    }

    /** Returns false if another node has the room. */
    boolean claim(String code) {
        return execute("UPDATE room SET node = ? WHERE code = ? AND (node IS NULL OR node = ?)", node, code, node);
    }

    /** For the node that has the room's match, or was handed the room. */
    void seize(String code) {
        execute("UPDATE room SET node = ? WHERE code = ?", node, code);
    }

    void release(String code) {
        execute("UPDATE room SET node = NULL WHERE code = ? AND node = ?", code, node);
    }

    /** Deletes those that no node has, and that have no match. */
    void deleteIdleSince(Instant time) {
        execute(
                "DELETE FROM room WHERE node IS NULL AND saved_millis < ?"
                        + " AND NOT EXISTS (SELECT 1 FROM journal WHERE journal.room = room.code AND state <> 'crashed')",
                time.toEpochMilli());
    }

    void changeUnowned(UnaryOperator<SavedRoom> change) {
        List<String> all = jdbi.withHandle(sql -> sql.select("SELECT saved FROM room WHERE node IS NULL")
                .mapTo(String.class)
                .list());
        for (String json : all) {
            SavedRoom room = parse(json);
            SavedRoom changed = change.apply(room);
            if (!changed.equals(room))
                execute(
                        "UPDATE room SET saved = ? WHERE code = ? AND saved = ?",
                        Json.write(changed),
                        room.code(),
                        json);
        }
    }

    private boolean execute(String statement, Object... values) {
        return jdbi.withHandle(sql -> sql.execute(statement, values)) > 0;
    }

    private static SavedRoom parse(String json) {
        return Uncheck.get(() -> Json.MAPPER.readValue(json, SavedRoom.class));
    }
}
