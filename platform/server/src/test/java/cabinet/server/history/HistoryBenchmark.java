package cabinet.server.history;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.AdminHost;
import cabinet.server.json.Json;
import cabinet.server.match.GameVersion;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.TestDatabase;
import cabinet.wire.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Times the history's routes over HTTP. No ordinary build runs it; docs/history.md has the command. */
class HistoryBenchmark {
    private static final int MATCHES = Integer.getInteger("matches", 10_000);
    private static final int PEOPLE_IN_EACH = 10;
    private static final int RUNS = 15;

    @Test
    @Timeout(3600)
    void run(@TempDir Path data) throws Exception {
        fill(data);
        try (AdminHost host = new AdminHost(data)) {
            // Or every run but the first would be answered from H2's memory of the last result.
            Jdbi.create("jdbc:h2:synced:" + data.resolve("cabinet"))
                    .useHandle(sql -> sql.execute("SET OPTIMIZE_REUSE_RESULTS 0"));
            String list = "/api/admin/history?";
            String last = "cursor=" + new HistoryCursor(startOf(60).toEpochMilli(), "z").text();
            for (String path : List.of(
                    list,
                    list + last,
                    list + "gameType=maze",
                    list + "gameType=maze&" + last,
                    list + "outcome=crashed",
                    list + "from=2026-03-15&to=2026-03-15",
                    list + "player=Player+7",
                    list + "player=Regular",
                    list + "player=Regular&" + last,
                    list + "gameType=race&version=2.0.0",
                    list + "outcome=finished&gameType=none",
                    list + "player=Regular&version=9.9.9",
                    "/api/game-types/race/leaderboard")) {
                time(host, path);
            }
            for (String format : List.of("csv", "json")) export(host, format);
        }
    }

    /**
     * One person plays in every match; the other nine come from as many people as there are matches. The rows go in by
     * the batch and in order of key, as a restore puts them, which is far quicker than saving each match.
     */
    private static void fill(Path data) throws IOException {
        List<GameVersion> gameVersions =
                List.of(Reports.gameVersion("race", "1.0.0"), Reports.gameVersion("maze", "2.0.0"));
        Random random = new Random(1);
        Map<String, List<Object[]>> matchesByKey = new TreeMap<>();
        try (DataFolder folder = new DataFolder(data);
                Database database = TestDatabase.H2.open(folder);
                Handle sql = database.jdbi().open()) {
            insert(sql, "match_history", IntStream.range(0, MATCHES).mapToObj(i -> {
                String[] names = random.ints(0, MATCHES)
                        .distinct()
                        .limit(PEOPLE_IN_EACH)
                        .mapToObj(n -> "Player " + n)
                        .toArray(String[]::new);
                names[random.nextInt(PEOPLE_IN_EACH)] = "Regular";
                Outcome outcome = i % 100 == 0 ? Outcome.CRASHED : Outcome.FINISHED;
                String id = new UUID(i, random.nextLong()).toString();
                var match = MatchRecord.of(
                        Reports.report(id, gameVersions.get(i % 2), null, startOf(i), outcome, names), "node");
                long started = startOf(i).toEpochMilli();
                Object[] found = {started, id, match.gameType(), match.version(), match.state()};
                match.playerKeys()
                        .forEach(key -> matchesByKey
                                .computeIfAbsent(key, none -> new ArrayList<>())
                                .add(found));
                return new Object[] {
                    id, "node", started, match.gameType(), match.version(), match.state(), Json.write(match)
                };
            }));
            insert(
                    sql,
                    "match_player",
                    matchesByKey.keySet().stream()
                            .flatMap(key -> matchesByKey.get(key).stream().map(match ->
                                    new Object[] {key, match[0], match[1], match[2], match[3], match[4]})));
            insert(sql, "leaderboard", IntStream.range(0, MATCHES).mapToObj(n ->
                    new Object[] {"race", "%032d".formatted(n), "Player " + n, "name:player " + n, 9, n / 1000, n}));
        }
        System.out.printf("%,d matches, %,d MB%n", MATCHES, Files.size(data.resolve("cabinet.mv.db")) / 1_000_000);
    }

    private static void insert(Handle sql, String table, Stream<Object[]> rows) {
        List<Object[]> some = new ArrayList<>();
        Runnable flush = () -> sql.useTransaction(transaction -> {
            var batch = transaction.prepareBatch(
                    "INSERT INTO " + table + " VALUES (?" + ", ?".repeat(some.get(0).length - 1) + ")");
            some.forEach(batch::add);
            batch.execute();
            some.clear();
        });
        rows.forEach(row -> {
            if (some.size() == 5000) flush.run();
            some.add(row);
        });
        flush.run();
    }

    private static Instant startOf(int match) {
        return Reports.NOON.plusSeconds(60L * match);
    }

    private static void time(AdminHost host, String path) {
        double[] millis = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            long start = System.nanoTime();
            assertThat(host.send("GET", path, AdminHost.BEARER).status()).isEqualTo(200);
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        double first = millis[0];
        Arrays.sort(millis);
        System.out.printf("first %6.1f ms, median %6.1f ms  %s%n", first, millis[RUNS / 2], path);
    }

    private static void export(AdminHost host, String format) throws Exception {
        long start = System.nanoTime();
        var request = HttpRequest.newBuilder(URI.create(host.url() + "/api/admin/history." + format))
                .headers(AdminHost.BEARER);
        try (InputStream in = HttpClient.newHttpClient()
                .send(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .body()) {
            long bytes = in.transferTo(OutputStream.nullOutputStream());
            System.out.printf(
                    "%s export: %,d MB in %.1f s, in a heap of %d MB%n",
                    format,
                    bytes / 1_000_000,
                    (System.nanoTime() - start) / 1e9,
                    Runtime.getRuntime().maxMemory() >> 20);
        }
    }
}
