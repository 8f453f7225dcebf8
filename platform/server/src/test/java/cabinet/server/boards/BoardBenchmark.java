package cabinet.server.boards;

import cabinet.api.Leader;
import cabinet.server.history.Reports;
import cabinet.server.players.PlayerRows;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Times the pages of leaderboards that have 100,000 players each. */
class BoardBenchmark extends OnBothDatabases {
    private static final int PLAYERS = 100_000;
    private static final int AT_ONCE = 5_000;
    private static final int TIMES = 30;
    private static final Instant NOW = Reports.NOON;
    private static final Board GOALS = new Board("Goals", Leader.HIGHEST_TOTAL);

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void pages(@TempDir Path root) throws IOException {
        try (DataFolder folder = new DataFolder(root);
                Database database = engine.open(folder)) {
            fill(database);
            BoardPages pages = new BoardPages(database, () -> NOW);
            // Each reading is of another board than the last, as among many readers.
            List<Board> boards = List.of(Board.RATING, GOALS);
            List<Period> periods = List.of(Period.values());
            time("the top", i -> pages.page("game", boards.get(i % 2), periods.get(i % 3), null, null));
            time(
                    "the top, and those around somebody",
                    i -> pages.page(
                            "game", boards.get(i % 2), periods.get(i % 3), null, Reports.identityOf("Player " + i)));
            time(
                    "a page near the end",
                    i -> pages.page(
                            "game",
                            boards.get(i % 2),
                            periods.get(i % 3),
                            (i % 2 == 0 ? 100 : 0) + "_8000000000",
                            null));
            time("an admin's search", i -> new PlayerRows(database).search("er " + (100 + i)));
        }
    }

    /** Ratings are a bell curve. Most people have few goals, so thousands share a rank. */
    private static void fill(Database database) {
        Random random = new Random(1);
        List<String> names = IntStream.range(0, PLAYERS)
                .mapToObj(i -> "Player " + i)
                .sorted(Comparator.comparing(Reports::identityOf))
                .toList();
        for (int first = 0; first < PLAYERS; first += AT_ONCE) {
            List<String> some = names.subList(first, first + AT_ONCE);
            database.jdbi().useTransaction(sql -> {
                SortedMap<String, Long> ratings = new TreeMap<>();
                SortedMap<String, Long> goals = new TreeMap<>();
                for (String name : some) {
                    PlayerRows.noteSeen(sql, Reports.identityOf(name), name, NOW);
                    ratings.put(Reports.identityOf(name), Math.round(random.nextGaussian(1000, 300)));
                    goals.put(Reports.identityOf(name), (long) (10 * random.nextExponential()));
                }
                Scores.count(sql, "game", Board.RATING, NOW, ratings);
                Scores.count(sql, "game", GOALS, NOW, goals);
            });
        }
    }

    private void time(String what, IntConsumer reading) {
        for (int i = 0; i < TIMES; i++) reading.accept(TIMES + i);
        long[] millis = IntStream.range(0, TIMES)
                .mapToLong(i -> {
                    long start = System.nanoTime();
                    reading.accept(i);
                    return (System.nanoTime() - start) / 1_000_000;
                })
                .sorted()
                .toArray();
        System.out.printf(
                "%s, %s: %d ms (median), %d ms (longest)%n", engine, what, millis[TIMES / 2], millis[TIMES - 1]);
    }
}
