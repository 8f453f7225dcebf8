package cabinet.server.boards;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.api.Leader;
import cabinet.server.history.Reports;
import cabinet.server.players.PlayerRows;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BoardPagesTest extends OnBothDatabases {
    private static final Instant SUNDAY_NIGHT = Instant.parse("2027-01-03T23:59:59Z");

    private DataFolder folder;
    private Database database;
    private Instant now = SUNDAY_NIGHT;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new DataFolder(root);
        database = engine.open(folder);
    }

    @AfterEach
    void close() throws IOException {
        database.close();
        folder.close();
    }

    @Test
    void pagesAndNeighboursHaveTheRanksThatCountingGives() {
        Board lowest = new Board("Strokes", Leader.LOWEST);
        Random random = new Random(1);
        Map<String, Long> best = new HashMap<>();
        for (int i = 0; i < 400; i++) {
            String name = "P" + random.nextInt(170);
            // Some values are shared by more than a page of people, and others by none.
            long value = random.nextBoolean() ? 20 : random.nextInt(-9, 120);
            count(lowest, name, value);
            best.merge(name, value, Math::min);
        }

        List<BoardPages.Line> all = new ArrayList<>();
        BoardPages.Page page = null;
        do {
            page = page(lowest, Period.ALL, page == null ? null : page.next(), null);
            all.addAll(page.lines());
        } while (page.next() != null);

        assertThat(all).extracting(BoardPages.Line::name).containsExactlyInAnyOrderElementsOf(best.keySet());
        assertThat(all).extracting(BoardPages.Line::value).isSorted();
        assertThat(all)
                .allMatch(line -> line.value() == best.get(line.name())
                        && line.rank()
                                == 1
                                        + best.values().stream()
                                                .filter(other -> other < line.value())
                                                .count());
        for (int i = 50; i < all.size(); i += 7) {
            assertThat(page(lowest, Period.ALL, null, all.get(i).name()).around())
                    .extracting(line -> line.rank() + line.name())
                    .isEqualTo(all.subList(i - 3, Math.min(all.size(), i + 4)).stream()
                            .map(line -> line.rank() + line.name())
                            .toList());
        }
    }

    @Test
    void aDayAndAWeekBeginAnewAndOldOnesAreDeleted() {
        Board total = new Board("Goals", Leader.HIGHEST_TOTAL);
        now = SUNDAY_NIGHT.minus(Duration.ofDays(4));
        count(total, "Ada", 1);
        now = SUNDAY_NIGHT;
        count(total, "Ada", Integer.MAX_VALUE);
        assertThat(values(total)).containsExactly((long) Integer.MAX_VALUE, 1L << 31, 1L << 31);

        now = SUNDAY_NIGHT.plusSeconds(1);
        count(total, "Ada", 2);
        new Scores(database).prune(now.plus(Duration.ofHours(2)));

        assertThat(values(total)).containsExactly(2L, 2L, (1L << 31) + 2);
        assertThat(database.jdbi()
                        .<Integer, RuntimeException>withHandle(sql -> sql.select("SELECT COUNT(*) FROM score")
                                .mapTo(int.class)
                                .one()))
                .isEqualTo(3);
    }

    private List<Long> values(Board board) {
        return List.of(Period.values()).stream()
                .map(period -> page(board, period, null, null).lines().get(0).value())
                .toList();
    }

    private void count(Board board, String name, long value) {
        database.jdbi().useTransaction(sql -> {
            PlayerRows.noteSeen(sql, Reports.identityOf(name), name, now);
            Scores.count(sql, "golf", board, now, new TreeMap<>(Map.of(Reports.identityOf(name), value)));
        });
    }

    private BoardPages.Page page(Board board, Period period, String cursor, String caller) {
        return new BoardPages(database, () -> now)
                .page("golf", board, period, cursor, caller == null ? null : Reports.identityOf(caller));
    }
}
