package cabinet.server.history;

import cabinet.engine.Standing;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Each game type's running totals, added to as results are saved so that reading them costs the same at any size. */
public final class Leaderboards {
    private static final int SHOWN = 100;

    /**
     * One person's totals.
     *
     * @param rank null for the caller's own line when it is too far down to be shown with the rest
     * @param beaten how many players, bots included, they have finished ahead of
     */
    record Line(@Nullable Integer rank, String name, int played, int wins, long beaten, boolean you) {}

    private final Jdbi jdbi;

    public Leaderboards(Database database) {
        this.jdbi = database.jdbi();
    }

    /** Counts a public match that finished. Someone with several seats in it counts once, by the best. */
    static void count(Handle sql, MatchRecord match) {
        if (match.outcome() != Outcome.FINISHED || match.room() != null) return;
        // In order of key, so that two hosts never wait for each other's rows.
        Map<String, Standing> best = new TreeMap<>();
        for (Standing line : match.standings()) {
            MatchRecord.Person person = match.people().get(line.player());
            if (person != null) best.putIfAbsent(person.key(), line);
        }
        best.forEach((key, line) -> add(sql, match, key, line));
    }

    /** The best, and then the caller if they are not among them. */
    List<Line> top(String gameType, @Nullable String callerKey) {
        // Without the idle condition, H2 picks the primary key and sorts every line.
        List<Line> best = select(
                callerKey,
                "AND wins >= 0 ORDER BY game_type DESC, wins DESC, beaten DESC, player_key DESC FETCH FIRST " + SHOWN
                        + " ROWS ONLY",
                gameType);
        List<Line> lines = new ArrayList<>();
        for (int i = 0, rank = 1; i < best.size(); i++) {
            Line line = best.get(i);
            if (i > 0 && (line.wins != best.get(i - 1).wins || line.beaten != best.get(i - 1).beaten)) rank = i + 1;
            lines.add(new Line(rank, line.name, line.played, line.wins, line.beaten, line.you));
        }
        if (callerKey != null && best.stream().noneMatch(Line::you)) {
            lines.addAll(select(callerKey, "AND player_key = ?", gameType, callerKey));
        }
        return lines;
    }

    void erase(String playerKey) {
        jdbi.useHandle(sql -> sql.execute("DELETE FROM leaderboard WHERE ? IN (player_key, name_key)", playerKey));
    }

    private List<Line> select(@Nullable String callerKey, String rest, Object... values) {
        return jdbi.withHandle(sql -> sql.select("SELECT * FROM leaderboard WHERE game_type = ? " + rest, values)
                .map((row, context) -> new Line(
                        null,
                        row.getString("name"),
                        row.getInt("played"),
                        row.getInt("wins"),
                        row.getLong("beaten"),
                        row.getString("player_key").equals(callerKey)))
                .list());
    }

    private static void add(Handle sql, MatchRecord match, String key, Standing line) {
        int place = Objects.requireNonNull(line.place());
        long beaten = match.standings().stream()
                .filter(other -> Objects.requireNonNull(other.place()) > place)
                .count();
        // A draw of everyone is no win, and neither is one that a stand-in bot played out.
        int wins = place == 1 && beaten > 0 && !line.dropped() ? 1 : 0;
        String name = Objects.requireNonNull(match.people().get(line.player())).name();
        Object[] values = {name, PlayerKeys.ofName(name), wins, beaten, match.gameType(), key};
        int updated = sql.execute(
                "UPDATE leaderboard SET name = ?, name_key = ?, played = played + 1, wins = wins + ?,"
                        + " beaten = beaten + ? WHERE game_type = ? AND player_key = ?",
                values);
        if (updated > 0) return;
        sql.execute(
                "INSERT INTO leaderboard (name, name_key, wins, beaten, game_type, player_key, played)"
                        + " VALUES (?, ?, ?, ?, ?, ?, 1)",
                values);
    }
}
