package cabinet.e2e;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.outside.Daemon;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Two healthy nodes are one arcade. */
class ClusterTest extends TwoNodes {
    @Test
    void aCrowdComingThroughBothNodesFillsOneMatchAfterAnotherAndTheMatchesSpread() {
        ExecutorService crowd = Executors.newFixedThreadPool(150);
        List<Admission> seats = IntStream.range(0, 300)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> join("/api/game-types/breakout99", "Pupil", i % 2 == 0 ? one : two), crowd))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        crowd.shutdown();

        Map<String, Long> sizes = seats.stream().collect(groupingBy(Admission::matchId, counting()));
        assertThat(sizes.values()).containsExactlyInAnyOrder(99L, 99L, 99L, 3L);
        assertThat(seats.stream().map(this::homeOf).distinct()).hasSize(2);
        eventually()
                .until(() -> two.get("/api/matches").findValuesAsText("matchId").containsAll(sizes.keySet()));
        for (String matchId : sizes.keySet())
            one.send("POST", "/api/admin/matches/" + matchId + "/stop", null, AS_ADMIN);
        eventually()
                .until(() -> one.get("/api/matches").findValuesAsText("matchId").stream()
                        .noneMatch(sizes::containsKey));
    }

    @Test
    void roomsRejoinsSpectatorsResultsAndReplaysWorkThroughTheOtherNode() throws IOException {
        String[] asAda = {"Cabinet-Guest", "a".repeat(32)};
        JsonNode created = one.post("/api/rooms", Map.of("gameType", "race"));
        String room = "/api/rooms/" + created.get("code").asText();
        Admission first = join(room, "Ada", two, asAda);
        RunningHost away = otherThan(homeOf(first));

        Admission seat = admission(away.post("/api/rejoin", Map.of("ticket", first.ticket())));
        assertThat(seat.userId()).isEqualTo(first.userId());
        assertThat(seat.schemaUrl()).startsWith(away.url());
        Connection ada = connect(seat, away);
        Connection spectator = connect(admission(away.post(room + "/watch", null)), away);
        assertThat(away.send("POST", room + "/start", null).statusCode()).isEqualTo(403);
        away.post(
                room + "/start",
                null,
                "Cabinet-Room-Key",
                created.get("ownerKey").asText());
        awaitPhase(spectator, "running");
        var head = away.send("HEAD", room + "/qr.svg", null);
        assertThat(head.statusCode()).isEqualTo(200);
        assertThat(head.headers().firstValueAsLong("Content-Length"))
                .hasValue(away.send("GET", room + "/qr.svg", null).body().length());
        assertThat(away.send("HEAD", "/api/rooms/222222", null).statusCode()).isEqualTo(404);
        for (String path : List.of("/api/admin/console", "/api/admin/history/" + seat.matchId() + "/replay")) {
            for (String method : List.of("HEAD", "GET")) {
                assertThat(away.send(method, path, null, AS_ADMIN).statusCode())
                        .as(method + " " + path)
                        .isEqualTo(200);
            }
        }
        win(ada);

        String match = "/api/matches/" + seat.matchId();
        assertThat(away.send("GET", match + "/result", null, asAda).statusCode())
                .isEqualTo(200);
        assertThat(away.send("GET", match + "/result", null).statusCode())
                .as("for a stranger")
                .isEqualTo(404);
        assertThat(away.get(room + "/result").at("/standings/0/name").asText()).isEqualTo("Ada");
        assertThat(away.send("POST", "/api/rejoin", Map.of("ticket", seat.ticket()))
                        .statusCode())
                .isEqualTo(410);
        assertThat(away.send("GET", "/api/rooms/222222", null).body()).contains("no room has this code");
        eventually()
                .until(() ->
                        away.send("GET", "/api/me/matches", null, asAda).body().contains(seat.matchId()));
        eventually()
                .until(() -> away.send("GET", match + "/replay", null, asAda).statusCode() == 200);
    }

    @Test
    void anAdminSignedInOnOneNodeRunsAMatchOnTheOther() throws IOException {
        Connection ada = race(one);
        RunningHost home = homeOf(ada.admission());
        RunningHost away = otherThan(home);
        String cookie = home.send("POST", "/api/admin/session", null, AS_ADMIN)
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        String[] signedIn = {"Cookie", cookie.substring(0, cookie.indexOf(';')), "Origin", away.url()};
        String match = "/api/admin/matches/" + ada.admission().matchId();

        assertThat(away.send("GET", match + "/seats", null, signedIn).body()).contains("Ada");
        String replay = "/api/admin/history/" + ada.admission().matchId() + "/replay";
        eventually().until(() -> away.send("GET", replay, null, signedIn).body().startsWith("CABR"));
        assertThat(away.send("POST", match + "/stop", null).statusCode()).isEqualTo(401);
        assertThat(away.send("POST", match + "/stop", null, signedIn).statusCode())
                .isEqualTo(204);
        assertThat(ada.parting().join().reason()).isEqualTo("stopped");
        assertThat(home.get("/api/admin/audit").get("items"))
                .filteredOn(entry -> entry.toString().contains(ada.admission().matchId()))
                .singleElement()
                .matches(entry -> entry.get("actor").asText().startsWith("session")
                        && entry.get("action").asText().startsWith("Stopped"));
    }

    @Test
    void aBanOnOneNodeHoldsOnTheOther() throws IOException {
        String[] asEve = {"Cabinet-Guest", "e".repeat(32)};
        Connection eve = connect(join("/api/game-types/race", "Eve", one, asEve), one);
        RunningHost away = otherThan(homeOf(eve.admission()));
        JsonNode seats = away.get("/api/admin/matches/" + eve.admission().matchId() + "/seats");

        String identity = seats.at("/0/identity").asText();
        assertThat(away.get("/api/admin/bans/reach?identity=" + identity)
                        .get("seats")
                        .findValuesAsText("name"))
                .containsExactly("Eve");
        away.post("/api/admin/bans", Map.of("identity", identity), AS_ADMIN);
        assertThat(eve.parting().join().reason()).isEqualTo("banned");
    }

    @Test
    void nobodyButANodeCanSpeakAsOne() {
        Map<String, String> room = Map.of("code", "AAAAAA", "gameType", "race");
        assertThat(one.send("POST", "/api/nodes/rooms", room, AS_ADMIN).statusCode())
                .isEqualTo(401);
        for (String path : List.of("/api/admin/console", "/api/matches")) {
            assertThat(one.send("GET", path, null, "Cabinet-Node", "0".repeat(64) + "e30=")
                            .statusCode())
                    .isEqualTo(401);
        }
    }

    @Test
    void aBrowserPlaysInARoomThroughALoadBalancerWithNoStickySessions() throws Exception {
        int port = Daemon.freePort();
        String site = Nginx.balancer(port, one.port(), two.port());
        opened(new Nginx(Files.createDirectories(folder.resolve("nginx")), port, site));
        String lobby = "http://" + Browser.LAN_NAME + ":" + port + "/";
        try (Browser ada = new Browser()) {
            ada.open(lobby).find(".cabinet");
            String link = ada.openRoom("race", "Ada");
            assertThat(link).startsWith(lobby);
            for (int turn = 0; turn < 2; turn++) {
                Object socketUrl = ada.driver().executeScript("""
                        return fetch(`api/rooms/${arguments[0]}/watch`, { method: "POST" })
                          .then((reply) => reply.json()).then((seat) => seat.socketUrl)""", BrowserScenario.codeOf(link));
                assertThat(URI.create((String) socketUrl).getPort()).isIn(one.port(), two.port());
            }
            for (int reloads = 1; reloads <= 2; reloads++) {
                connect(join("/api/rooms/" + link.substring(link.lastIndexOf('/') + 1), "Guest " + reloads, two), two);
                ada.awaitText(".roster", "Guest " + reloads);
                ada.driver().navigate().refresh();
                ada.awaitText(".roster .tag", "you");
            }
            ada.click("Start");
            ada.awaitPlay();
            assertThat(ada.consoleErrors()).isEmpty();
        }
    }

    @Test
    void aBackupFromTheEmbeddedDatabaseIsRestoredIntoPostgres() throws IOException, InterruptedException {
        String backup = folder.resolve("backup.zip").toString();
        Connection ada;
        try (RunningHost alone = RacePlugin.startHost(folder.resolve("alone"))) {
            ada = race(alone);
            win(ada);
            assertThat(Jar.run("backup", backup, "--url", alone.url()).exitCode())
                    .isZero();
        }
        String target = postgres.newDatabase();
        Jar.Run restore = Jar.run("restore", backup, "--database-url", target);
        assertThat(restore.exitCode()).as(restore.output()).isZero();
        assertThat(Jar.run("restore", backup, "--database-url", target).output())
                .contains("not empty");

        try (RunningHost moved =
                RunningHost.start(folder.resolve("moved"), "--database-url", target, "--redis-url", redis.url())) {
            awaitRecorded(ada, "finished", moved);
            assertThat(moved.send("GET", "/api/matches/" + ada.admission().matchId() + "/replay", null)
                            .statusCode())
                    .isEqualTo(200);
            assertThat(moved.get("/api/admin/console").get("nodes"))
                    .as("an arcade of its own on the same Redis")
                    .hasSize(1);
            win(race(moved));
        }
    }

    @Test
    void aBadUrlIsOneLineWithoutItsPassword() throws IOException, InterruptedException {
        List<List<String>> mistakes = List.of(
                List.of("--database-url", "postgres://cabinet:hunter2@127.0.0.1/cabinet"),
                List.of("--database-url", "jdbc:postgresql://cabinet:hunter2@127.0.0.1:1/cabinet"),
                List.of("--database-url", databaseUrl + "wrong"),
                List.of("--databse-url", databaseUrl),
                List.of("--redis-url", redis.url()),
                List.of("--database-url", databaseUrl, "--redis-url", "redis://:hunter2 x@127.0.0.1"),
                List.of(
                        "--database-url",
                        databaseUrl,
                        "--redis-url",
                        redis.url().replace("%2F", "wrong")));
        for (List<String> options : mistakes) {
            Stream<String> serve = Stream.of(
                    "serve", "--port", "0", "--data", folder.resolve("bad").toString());
            Jar.Run run = Jar.run(Stream.concat(serve, options.stream()).toArray(String[]::new));
            assertThat(run.exitCode()).isNotZero();
            assertThat(run.output().lines())
                    .singleElement()
                    .asString()
                    .contains("-url")
                    .doesNotContain("hunter2");
        }
    }
}
