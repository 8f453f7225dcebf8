package cabinet.server.history;

import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;

/** Each game type's running totals, added to as results are saved so that reading them costs the same at any size. */
public final class Leaderboards {
    private static final int SHOWN = 100;
    private static final int RECOUNTED_AT_ONCE = 200;

    /**
     * One person's totals.
     *
     * @param rank null for the caller's own line when it is too far down to be shown with the rest
     * @param beaten how many players, bots included, they have finished ahead of
     */
    public record Line(@Nullable Integer rank, String name, int played, int wins, long beaten, boolean you) {}

    private final Jdbi jdbi;

    public Leaderboards(Database database) {
        this.jdbi = database.jdbi();
    }

    /** In order of key, so that two hosts never wait for each other's rows. */
    static void count(Handle sql, MatchRecord match) {
        LeaderboardCredit.allOf(match).forEach((key, credit) -> add(sql, match.gameType(), key, 1, credit));
    }

    /** The best, and then the caller if they are not among them. */
    public List<Line> top(String gameType, @Nullable String callerKey) {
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

    /**
     * After an erasure, counts anew from the records that are left, so that a guest keeps what they earned under other
     * names. It does so for the keys of those who were erased, and for any line that still has the erased key.
     */
    void recount(String erasedKey, Set<String> keys) {
        Set<String> all = new TreeSet<>(keys);
        jdbi.useHandle(
                sql -> sql.select("SELECT player_key FROM leaderboard WHERE ? IN (player_key, name_key)", erasedKey)
                        .mapTo(String.class)
                        .forEach(all::add));
        for (String key : all) jdbi.useTransaction(sql -> recount(sql, key));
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

    private static void recount(Handle sql, String key) {
        // Also holds up a result of theirs that is being saved, so that it is counted once.
        sql.execute("DELETE FROM leaderboard WHERE player_key = ?", key);
        Map<String, List<LeaderboardCredit>> byGameType = new TreeMap<>();
        HistoryFilter theirs = HistoryFilter.ofPlayer(key, Outcome.FINISHED.label());
        List<MatchRecord> page = MatchRows.page(sql, theirs, HistoryCursor.NEWEST, RECOUNTED_AT_ONCE);
        while (!page.isEmpty()) {
            for (MatchRecord match : page) {
                LeaderboardCredit credit = LeaderboardCredit.allOf(match).get(key);
                if (credit != null)
                    byGameType
                            .computeIfAbsent(match.gameType(), id -> new ArrayList<>())
                            .add(credit);
            }
            page = MatchRows.page(sql, theirs, page.get(page.size() - 1).position(), RECOUNTED_AT_ONCE);
        }
        byGameType.forEach((gameType, newestFirst) -> add(
                sql,
                gameType,
                key,
                newestFirst.size(),
                newestFirst.stream().reduce(LeaderboardCredit::plus).orElseThrow()));
    }

    private static void add(Handle sql, String gameType, String key, int played, LeaderboardCredit credit) {
        Object[] values = {
            credit.name(),
            PlayerSearchTerms.ofName(credit.name()),
            played,
            credit.wins(),
            credit.beaten(),
            gameType,
            key
        };
        int updated = sql.execute(
                "UPDATE leaderboard SET name = ?, name_key = ?, played = played + ?, wins = wins + ?,"
                        + " beaten = beaten + ? WHERE game_type = ? AND player_key = ?",
                values);
        if (updated > 0) return;
        sql.execute(
                "INSERT INTO leaderboard (name, name_key, played, wins, beaten, game_type, player_key)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                values);
    }
}
