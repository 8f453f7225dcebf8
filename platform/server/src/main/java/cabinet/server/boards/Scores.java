package cabinet.server.boards;

import cabinet.server.storage.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Changes the lines of the leaderboards. Any thread that is never interrupted may call. */
public record Scores(Database database) {
    private static final String INSERT = "INSERT INTO score VALUES (:player, :gameType, :board, :span, :points)";
    private static final String OF_PLAYER = " WHERE player = :player AND game_type = :gameType AND board = :board";

    /** One person's line for all time. */
    public record Best(String gameType, Board board, long value) {}

    /** Within the transaction that records a result. The values are by player, in order so that no two hosts wait for each other. */
    public static void count(Handle sql, String gameType, Board board, Instant at, SortedMap<String, Long> values) {
        String update = "UPDATE score SET points = " + board.afterMatch("points", "CAST(:points AS BIGINT)") + OF_PLAYER
                + " AND span = :span";
        values.forEach((player, value) -> {
            for (Period period : Period.values()) {
                store(sql, update, player, gameType, board, period.spanAt(at), value);
            }
        });
    }

    public List<Best> allOf(String player) {
        return database.jdbi()
                .withHandle(sql -> sql.select(
                                "SELECT * FROM score WHERE player = ? AND span = 'all' ORDER BY game_type, board",
                                player)
                        .map((row, context) -> {
                            Board board = Board.withId(row.getString("board")).orElseThrow();
                            return new Best(row.getString("game_type"), board, board.signed(row.getLong("points")));
                        })
                        .list());
    }

    /** Sets the line for all time. Those for the day and the week go, unless they are a rating's. */
    public void correct(String player, String gameType, Board board, long value) {
        database.jdbi().useTransaction(sql -> {
            if (board.leader() != null) remove(player, gameType, board);
            store(sql, "UPDATE score SET points = :points" + OF_PLAYER, player, gameType, board, "all", value);
        });
    }

    /** Inserts the line if the update finds none. */
    private static void store(
            Handle sql, String update, String player, String gameType, Board board, String span, long value) {
        var line = Map.of(
                "player",
                player,
                "gameType",
                gameType,
                "board",
                board.id(),
                "span",
                span,
                "points",
                board.signed(value));
        if (sql.createUpdate(update).bindMap(line).execute() == 0)
            sql.createUpdate(INSERT).bindMap(line).execute();
    }

    /** Returns false if there was no line. */
    public boolean remove(String player, String gameType, Board board) {
        return database.jdbi()
                        .withHandle(sql -> sql.execute(
                                "DELETE FROM score WHERE player = ? AND game_type = ? AND board = ?",
                                player,
                                gameType,
                                board.id()))
                > 0;
    }

    public void erase(String player) {
        database.jdbi().useHandle(sql -> sql.execute("DELETE FROM score WHERE player = ?", player));
    }

    /** Deletes the lines of days and weeks that are over. A node whose clock is a little behind still has yesterday's. */
    public void prune(Instant now) {
        List<String> kept = Stream.of(now.minus(Duration.ofHours(1)), now, now.plus(Duration.ofHours(1)))
                .flatMap(moment -> Stream.of(Period.values()).map(period -> period.spanAt(moment)))
                .distinct()
                .toList();
        database.jdbi()
                .useHandle(sql -> sql.createUpdate("DELETE FROM score WHERE span NOT IN (<kept>)")
                        .bindList("kept", kept)
                        .execute());
    }
}
