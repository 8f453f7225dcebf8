package cabinet.server.history;

import static cabinet.server.history.Reports.NOON;
import static cabinet.server.history.Reports.finished;
import static cabinet.server.history.Reports.gameVersion;
import static cabinet.server.history.Reports.identityOf;
import static cabinet.server.history.Reports.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.engine.Standing;
import cabinet.server.identity.Guest;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.json.Json;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchReport;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import cabinet.testseed.TestSeed;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest extends OnBothDatabases {
    private static final GameVersion RACE = gameVersion("race", "1.0.0");

    private DataFolder folder;
    private Database database;
    private History history;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new DataFolder(root);
        database = engine.open(folder);
        history = new History(database, folder, ResultListener.NONE);
    }

    @AfterEach
    void close() throws Exception {
        history.close();
        database.close();
        folder.close();
    }

    @Test
    void aResultIsServedWhileTheDatabaseRefusesItAndSavedOnceItRecovers() {
        sql("ALTER TABLE match_history ADD CONSTRAINT broken CHECK (node = '')");
        MatchReport match = finished("Ada", "Grace");

        history.ended(match).join();

        assertThat(history.find(match.matchId())).contains(MatchRecord.of(match, folder.node()));
        assertThat(ids(Map.of("player", "ada"))).containsExactly(match.matchId());
        assertThat(history.backlog()).isOne();
        sql("ALTER TABLE match_history DROP CONSTRAINT broken");
        await().until(() -> history.backlog() == 0);
        assertThat(new MatchRows(database).find(match.matchId())).contains(MatchRecord.of(match, folder.node()));
    }

    @Test
    void aRestartInterruptsWhatWasRunningAndSavesWhatWasSpooled() throws Exception {
        history.started(report("saved", RACE, null, NOON, null, "Ada"));
        history.started(report("ended", RACE, null, NOON, null, "Ada"));
        history.flush();
        sql("ALTER TABLE match_history ADD CONSTRAINT broken CHECK (outcome = 'running' AND match_id <> 'spooled')");
        history.started(report("spooled", RACE, null, NOON, null, "Ada"));
        history.ended(report("ended", RACE, null, NOON, Outcome.FINISHED, "Ada"))
                .join();
        history.close();
        sql("ALTER TABLE match_history DROP CONSTRAINT broken");
        Files.writeString(folder.root().resolve("spool/torn.result.json"), "{\"matchId\":");

        history = new History(database, folder, ResultListener.NONE);
        history.flush();

        assertThat(ids(Map.of("outcome", "interrupted"))).containsExactly("spooled", "saved");
        assertThat(ids(Map.of("outcome", "finished"))).containsExactly("ended");
        assertThat(folder.root().resolve("spool/torn.result.json.damaged")).exists();
    }

    @Test
    void onlyTheNamedNodesMatchesAreInterruptedAndARealResultReplacesTheMark() {
        MatchRows rows = new MatchRows(database);
        rows.save(MatchRecord.of(report("here", RACE, null, NOON, null, "Ada"), "alive"));
        rows.save(MatchRecord.of(report("there", RACE, null, NOON, null, "Ada"), "dead"));

        rows.interruptUnfinished("dead");
        assertThat(ids(Map.of("outcome", "running"))).containsExactly("here");
        assertThat(ids(Map.of("outcome", "interrupted"))).containsExactly("there");

        MatchRecord real = MatchRecord.of(report("there", RACE, null, NOON, Outcome.FINISHED, "Ada"), "dead");
        rows.save(real);
        rows.save(real);
        rows.save(MatchRecord.of(report("there", RACE, null, NOON, null, "Ada"), "dead"));
        assertThat(rows.find("there")).contains(real);
        assertThat(history.leaderboards().top("race", null))
                .extracting("played")
                .containsExactly(1);
    }

    @Test
    void aGuessThatANodeDiedIsNoResultUntilThatNodeConfirmsIt() throws IOException {
        MatchRows rows = new MatchRows(database);
        rows.save(MatchRecord.of(report("there", RACE, null, NOON, null, "Ada"), "silent"));

        rows.presumeInterrupted("silent");
        assertThat(ids(Map.of("outcome", "interrupted"))).containsExactly("there");
        assertThat(history.findEnded("there")).isEmpty();
        var csv = new ByteArrayOutputStream();
        new HistoryExport(history, HistoryFilter.parse(name -> null)).csv(csv);
        assertThat(csv.toString(UTF_8)).contains(",presumed,teamScore\r\n").endsWith(",true,\r\n");

        rows.keepRunning(List.of("there"));
        assertThat(ids(Map.of("outcome", "running", "player", "Ada"))).containsExactly("there");

        rows.presumeInterrupted("silent");
        assertThat(rows.nodesWithUnfinished()).containsExactly("silent");
        rows.interruptUnfinished("silent");
        assertThat(history.findEnded("there").orElseThrow().outcome()).isEqualTo(Outcome.INTERRUPTED);
        assertThat(rows.nodesWithUnfinished()).isEmpty();
    }

    @Test
    void aMatchThatRunsHereHasNoResultWhateverAnotherHostWrote() throws IOException {
        history.started(report("here", RACE, null, NOON, null, "Ada"));
        history.flush();

        new MatchRows(database).interruptUnfinished(folder.node());

        assertThat(history.findEnded("here")).isEmpty();
    }

    @Test
    void aResultIsSpooledAfterTheHeapWasFull() throws Exception {
        MatchRecord record = MatchRecord.of(finished("Ada"), folder.node());
        AtomicBoolean failed = new AtomicBoolean();
        try (ResultWriter writer = new ResultWriter(new ResultSpool(folder), new MatchRows(database))) {
            writer.write(record.matchId(), () -> {
                        if (!failed.getAndSet(true)) throw new OutOfMemoryError("as if the heap were full");
                        return record;
                    })
                    .join();
        }

        assertThat(history.find(record.matchId())).contains(record);
    }

    @Test
    void aRestartClearsHalfWrittenFilesFromTheSpool() throws Exception {
        history.close();
        Path left = DataFolder.partialBeside(folder.root().resolve("spool/cut.result.json"));

        history = new History(database, folder, ResultListener.NONE);

        assertThat(left).doesNotExist();
    }

    @Test
    @ExtendWith(TestSeed.class)
    void pagesOfAnyFilterHoldExactlyItsMatchesNewestFirst() {
        Random random = new Random(TestSeed.VALUE);
        List<GameVersion> gameVersions = List.of(RACE, gameVersion("race", "2.0.0"), gameVersion("maze", "1.0.0"));
        List<MatchRecord> all = new ArrayList<>();
        for (int i = 0; i < 120; i++) {
            Instant start = NOON.plus(Duration.ofHours(10L * random.nextInt(12)));
            Outcome outcome = List.of(Outcome.values()).get(random.nextInt(4));
            String name = random.nextBoolean() ? "Ada" : "Émile";
            all.add(MatchRecord.of(
                    report("m" + (1000 + i), gameVersions.get(random.nextInt(3)), null, start, outcome, name), "n"));
        }
        database.jdbi().useTransaction(sql -> all.forEach(match -> new MatchRows(database).save(sql, match)));
        all.sort(Comparator.comparing(MatchRecord::position, HistoryCursor.NEWEST_FIRST));
        Map<String, Predicate<MatchRecord>> filters = new TreeMap<>(Map.of(
                "gameType=race", match -> match.gameType().equals("race"),
                "version=1.0.0", match -> match.version().equals("1.0.0"),
                "player= E\u0301MILE", match -> match.standings().get(0).name().equals("Émile"),
                "outcome=stopped", match -> match.outcome() == Outcome.STOPPED,
                "from=2026-03-15", match -> match.startedAt().toString().compareTo("2026-03-15") > 0,
                "to=2026-03-17", match -> match.startedAt().toString().compareTo("2026-03-18") < 0));

        for (int chosen = 0; chosen < 1 << filters.size(); chosen++) {
            Map<String, String> query = new HashMap<>();
            Stream<MatchRecord> expected = all.stream();
            int bit = 0;
            for (var filter : filters.entrySet()) {
                if ((chosen >> bit++ & 1) == 0) continue;
                query.put(filter.getKey().split("=", 2)[0], filter.getKey().split("=", 2)[1]);
                expected = expected.filter(filter.getValue());
            }
            assertThat(ids(query))
                    .as("%s", query)
                    .isEqualTo(expected.map(MatchRecord::matchId).toList());
        }
        assertThat(ids(Map.of("player", "Bot 1"))).isEmpty();
    }

    @Test
    void theLeaderboardCountsOnlyPublicMatchesThatFinished() throws IOException {
        history.ended(finished("Ada", "Grace")).join();
        history.ended(finished("Ada", "Linus", "Grace")).join();
        history.ended(report("private", RACE, "ABCDEF", NOON, Outcome.FINISHED, "Grace", "Ada"))
                .join();
        history.ended(report("stopped", RACE, null, NOON, Outcome.STOPPED, "Grace", "Ada"))
                .join();
        history.flush();

        assertThat(history.leaderboards().top("race", identityOf("Grace")))
                .containsExactlyInAnyOrder(
                        new Leaderboards.Line(1, "Ada", 2, 2, 5, false),
                        new Leaderboards.Line(2, "Grace", 2, 0, 2, true),
                        new Leaderboards.Line(2, "Linus", 1, 0, 2, false));
    }

    @Test
    void anErasedNameLeavesEveryTableAndStaysOutOfAMatchThatWasRunning() throws IOException {
        history.ended(finished("Ada", "Adam")).join();
        history.started(report("running", RACE, null, NOON, null, "Adam"));
        MatchReport joinedLate = report("running", RACE, null, NOON, null, "Adam", "Ada");

        assertThat(history.erase(PlayerSearchTerms.parse("ADA"), List.of(joinedLate))
                        .matches())
                .isEqualTo(2);
        history.ended(report("running", RACE, null, NOON, Outcome.FINISHED, "Adam", "Ada"))
                .join();

        assertThat(history.find("running").orElseThrow().standings())
                .extracting(Standing::name)
                .containsExactly("Adam", "Erased player", "Bot 1");
        history.flush();
        for (String table : List.of("match_history", "match_player", "leaderboard")) {
            String rows = database.jdbi()
                    .withHandle(sql -> sql.select("SELECT * FROM " + table)
                            .mapToMap()
                            .list()
                            .toString());
            assertThat(rows)
                    .containsIgnoringCase("adam")
                    .doesNotContainPattern("(?i)\\bada\\b")
                    .doesNotContain(identityOf("Ada"));
        }
    }

    @Test
    void erasingANameThatAGuestUsedOnceLeavesWhatTheyEarnedUnderOthers() throws IOException {
        String guest = identityOf("Ada");
        history.ended(finished("Ada", "Grace")).join();
        history.ended(finished("Ada")).join();
        history.flush();
        history.ended(playedBy(guest, finished("Oops", "Grace"))).join();

        assertThat(history.erase(PlayerSearchTerms.parse("oops"), List.of()))
                .isEqualTo(new History.Erased(1, Set.of("Oops")));

        assertThat(history.leaderboards().top("race", guest))
                .containsExactly(
                        new Leaderboards.Line(1, "Ada", 2, 2, 3, true),
                        new Leaderboards.Line(2, "Grace", 2, 0, 2, false));

        history.erase(guest, List.of());
        assertThat(history.leaderboards().top("race", guest)).extracting("name").containsExactly("Grace");
    }

    @Test
    void namesStayTextInASpreadsheetAndExactInJson() throws IOException {
        String[] names = {"=1+1", "-2", "@a", "007", "March 3", "a;=b", "\"Zoë\", 李"};
        history.ended(finished(names)).join();
        HistoryExport export = new HistoryExport(history, HistoryFilter.parse(name -> null));
        var csv = new ByteArrayOutputStream();
        var json = new ByteArrayOutputStream();

        export.csv(csv);
        export.json(json);

        List<Map<String, String>> rows = new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(csv.toByteArray())
                .readAll();
        assertThat(rows)
                .extracting(row -> row.get("name"))
                .containsExactly("'=1+1", "'-2", "'@a", "'007", "'March 3", "a;'=b", "\"Zoë\", 李", "Bot 1");
        assertThat(Json.MAPPER.readTree(json.toByteArray()).at("/0/standings").findValuesAsText("name"))
                .startsWith(names);
    }

    /** The same match with this identity behind its winner. */
    private static MatchReport playedBy(String identity, MatchReport match) {
        Map<Integer, Guest> people = new HashMap<>(match.people());
        people.put(1, new Guest(people.get(1).name(), identity, InetAddress.getLoopbackAddress(), null));
        return new MatchReport(
                match.matchId(),
                match.gameVersion(),
                match.room(),
                false,
                match.seed(),
                match.options(),
                match.startedAt(),
                match.standings(),
                people,
                match.ending(),
                null);
    }

    private List<String> ids(Map<String, String> query) {
        List<String> ids = new ArrayList<>();
        for (HistoryCursor after = HistoryCursor.NEWEST; after != null; ) {
            History.Page page = history.page(HistoryFilter.parse(query::get), after, 7);
            page.matches().forEach(match -> ids.add(match.matchId()));
            after = page.next() == null ? null : HistoryCursor.parse(page.next().text());
        }
        return ids;
    }

    private void sql(String statement) {
        database.jdbi().useHandle(sql -> sql.execute(statement));
    }
}
