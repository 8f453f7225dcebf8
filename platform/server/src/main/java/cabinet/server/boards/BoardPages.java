package cabinet.server.boards;

import cabinet.server.identity.NameRedactor;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.storage.Database;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Reads a leaderboard, a page at a time. */
public record BoardPages(Database database, InstantSource clock) {
    private static final int PAGE_LINES = 50;
    private static final int LINES_ON_EACH_SIDE = 3;
    private static final String OF_BOARD =
            " FROM score WHERE game_type = :gameType AND board = :board AND span = :span";

    /** Equals share a rank. The name is an account's own if it is claimed. */
    public record Line(long rank, String name, boolean claimed, long value, boolean you) {}

    /**
     * A page, best first.
     *
     * @param around the caller's line and its neighbours, unless it is on this page
     * @param next where the page after begins, if there is one
     */
    public record Page(
            List<Line> lines, List<Line> around, @Nullable String next) {}

    /** A place in the order of a board. */
    private record Entry(long points, String player) {}

    /** With no cursor, the first page. */
    public Page page(String gameType, Board board, Period period, @Nullable String cursor, @Nullable String caller) {
        return database.jdbi()
                .withHandle(
                        sql -> new Reading(sql, gameType, board, period.spanAt(clock.instant()), caller).page(cursor));
    }

    private record Reading(
            Handle sql,
            String gameType,
            Board board,
            String span,
            @Nullable String caller) {
        Page page(@Nullable String cursor) {
            List<Entry> found =
                    beside(cursor == null ? new Entry(Long.MAX_VALUE, "") : parse(cursor), false, PAGE_LINES + 1);
            List<Entry> shown = found.subList(0, Math.min(PAGE_LINES, found.size()));
            List<Entry> around = cursor != null
                    ? List.of()
                    : own().filter(own -> !shown.contains(own))
                            .map(this::around)
                            .orElse(List.of());
            return new Page(
                    lines(shown),
                    lines(around),
                    found.size() > PAGE_LINES ? cursorOf(shown.get(PAGE_LINES - 1)) : null);
        }

        private Optional<Entry> own() {
            if (caller == null) return Optional.empty();
            return query("SELECT points" + OF_BOARD + " AND player = :player")
                    .bind("player", caller)
                    .mapTo(long.class)
                    .findOne()
                    .map(points -> new Entry(points, caller));
        }

        private List<Entry> around(Entry own) {
            List<Entry> entries = new ArrayList<>(beside(own, true, LINES_ON_EACH_SIDE));
            Collections.reverse(entries);
            entries.add(own);
            entries.addAll(beside(own, false, LINES_ON_EACH_SIDE));
            return entries;
        }

        /** Nearest first. Equals are asked for apart, so that each query begins at one place in the index. */
        private List<Entry> beside(Entry from, boolean above, int count) {
            String sign = above ? ">" : "<";
            String way = above ? "" : " DESC";
            // H2 reads an index in order only if the ordering names its first columns too.
            String rest =
                    " ORDER BY game_type%1$s, board%1$s, span%1$s, points%1$s, player%1$s FETCH FIRST %2$d ROWS ONLY"
                            .formatted(way, count);
            List<Entry> entries = new ArrayList<>(entries(query("SELECT points, player" + OF_BOARD
                            + " AND points = :points AND player " + sign + " :player" + rest)
                    .bind("points", from.points)
                    .bind("player", from.player)));
            entries.addAll(
                    entries(query("SELECT points, player" + OF_BOARD + " AND points " + sign + "= :points" + rest)
                            .bind("points", from.points + (above ? 1 : -1))));
            return entries.subList(0, Math.min(count, entries.size()));
        }

        /** Only the first line's rank, and that of the first with fewer points, have to be counted. */
        private List<Line> lines(List<Entry> entries) {
            if (entries.isEmpty()) return List.of();
            long top = entries.get(0).points;
            long ahead = count("points > :points", top);
            long equalsShown =
                    entries.stream().filter(entry -> entry.points == top).count();
            long equalsBefore = equalsShown == entries.size() ? 0 : count("points = :points", top) - equalsShown;
            List<Line> lines = new ArrayList<>();
            long rank = ahead + 1;
            for (int i = 0; i < entries.size(); i++) {
                if (i > 0 && entries.get(i).points != entries.get(i - 1).points) rank = ahead + equalsBefore + i + 1;
                lines.add(line(rank, entries.get(i)));
            }
            return lines;
        }

        private Line line(long rank, Entry entry) {
            return sql.select(
                            "SELECT p.name, a.player FROM player p LEFT JOIN account a ON a.player = p.id WHERE p.id = ?",
                            entry.player)
                    .map((row, context) -> new Line(
                            rank,
                            Objects.toString(row.getString("name"), ""),
                            row.getString("player") != null,
                            board.signed(entry.points),
                            entry.player.equals(caller)))
                    .findOne()
                    .orElseGet(() -> new Line(rank, NameRedactor.ERASED, false, board.signed(entry.points), false));
        }

        private long count(String condition, long points) {
            return query("SELECT COUNT(*)" + OF_BOARD + " AND " + condition)
                    .bind("points", points)
                    .mapTo(long.class)
                    .one();
        }

        private Query query(String text) {
            return sql.createQuery(text)
                    .bind("gameType", gameType)
                    .bind("board", board.id())
                    .bind("span", span);
        }

        private static List<Entry> entries(Query query) {
            return query.map((row, context) -> new Entry(row.getLong("points"), row.getString("player")))
                    .list();
        }

        /** It has only as much of the player's ID as tells equals apart, since an ID is not for strangers. */
        private static String cursorOf(Entry last) {
            return last.points + "_" + last.player.substring(0, 10);
        }

        private static Entry parse(String cursor) {
            if (!cursor.matches("-?\\d{1,18}_[0-9a-f]{10}"))
                throw RequestRefusal.invalid("\"cursor\" must be the \"next\" of the page before");
            String[] parts = cursor.split("_", -1);
            return new Entry(Long.parseLong(parts[0]), parts[1]);
        }
    }
}
