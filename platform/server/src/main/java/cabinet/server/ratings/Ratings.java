package cabinet.server.ratings;

import cabinet.server.storage.Database;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** The table of ratings. Any thread that is never interrupted may call. */
public record Ratings(Database database) {
    private static final String ONE = "SELECT * FROM rating WHERE player = ? AND game_type = ?";

    /** What one match did to a rating, in points. */
    public record Move(int before, int after) {}

    /** Within the transaction that records the result, and so once. Returns the moves by player. */
    public static Map<String, Move> count(Handle sql, String gameType, RatedMatch match) {
        if (match.players().isEmpty()) return Map.of();
        Map<String, Rating> before = new HashMap<>();
        for (String player : match.players())
            before.put(player, read(sql, ONE + " FOR UPDATE", player, gameType).orElse(Rating.FIRST));
        Map<String, Move> moves = new LinkedHashMap<>();
        match.after(before).forEach((player, after) -> {
            write(sql, player, gameType, after);
            moves.put(
                    player, new Move(Objects.requireNonNull(before.get(player)).points(), after.points()));
        });
        return moves;
    }

    public Rating of(String player, String gameType) {
        return database.jdbi()
                .withHandle(sql -> read(sql, ONE, player, gameType))
                .orElse(Rating.FIRST);
    }

    /** By game type. */
    public Map<String, Rating> allOf(String player) {
        Map<String, Rating> all = new LinkedHashMap<>();
        database.jdbi()
                .useHandle(sql -> sql.select("SELECT game_type FROM rating WHERE player = ? ORDER BY game_type", player)
                        .mapTo(String.class)
                        .list()
                        .forEach(gameType ->
                                read(sql, ONE, player, gameType).ifPresent(rating -> all.put(gameType, rating))));
        return all;
    }

    public void correct(String player, String gameType, int points) {
        database.jdbi()
                .useTransaction(sql -> write(
                        sql,
                        player,
                        gameType,
                        read(sql, ONE + " FOR UPDATE", player, gameType)
                                .orElse(Rating.FIRST)
                                .withPoints(points)));
    }

    public void erase(String player) {
        database.jdbi().useHandle(sql -> sql.execute("DELETE FROM rating WHERE player = ?", player));
    }

    private static Optional<Rating> read(Handle sql, String query, String player, String gameType) {
        return sql.select(query, player, gameType)
                .map((row, context) -> new Rating(row.getDouble("mu"), row.getDouble("sigma"), row.getInt("played")))
                .findOne();
    }

    private static void write(Handle sql, String player, String gameType, Rating rating) {
        Object[] values = {rating.mu(), rating.sigma(), rating.played(), player, gameType};
        if (sql.execute("UPDATE rating SET mu = ?, sigma = ?, played = ? WHERE player = ? AND game_type = ?", values)
                == 0)
            sql.execute("INSERT INTO rating (mu, sigma, played, player, game_type) VALUES (?, ?, ?, ?, ?)", values);
    }
}
