package cabinet.server.routes;

import static cabinet.server.play.Arcade.AS_ADMIN;
import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.client.Connection;
import cabinet.server.cluster.Signals;
import cabinet.server.history.Reports;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.Guest;
import cabinet.server.moderation.BanTarget;
import cabinet.server.moderation.Bans;
import cabinet.server.play.Arcade;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.TestDatabase;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What admins can do to a real host, and who may see what it recorded. */
class ConsoleTest {
    private static Path data;
    private static Arcade arcade;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        data = folder;
        arcade = new Arcade(TestSettings.onLoopback(data, Arcade.TOKEN));
    }

    @AfterAll
    static void close() {
        arcade.close();
    }

    @Test
    void theConsoleAndTheMetricsShowAMatchUntilItIsStopped() throws IOException {
        Connection ada = play(arcade.join("solo", "Ada", 1));
        String matchId = ada.admission().matchId();

        eventually().untilAsserted(() -> {
            JsonNode match = admin("GET", "console", "")
                    .json()
                    .at("/nodes/0/matches")
                    .valueStream()
                    .filter(each -> each.path("matchId").asText().equals(matchId))
                    .findFirst()
                    .orElseThrow(AssertionError::new);
            assertThat(match.path("bytesOutPerSecond").asLong()).isPositive();
            assertThat(match.findValuesAsText("system")).containsExactly("platform", "echo", "secret");
        });
        assertThat(arcade.get("/metrics", AS_ADMIN).text())
                .containsPattern("cabinet_players [1-9]")
                .containsPattern("cabinet_traffic_bytes_total\\{direction=\"out\"} [1-9]")
                .contains("cabinet_system_seconds_total{game_type=\"solo\",system=\"echo\"}", "jvm_memory_used_bytes");
        assertThat(arcade.get("/api/matches/" + matchId + "/replay").status()).isEqualTo(404);
        assertThat(admin("GET", "history/" + matchId + "/replay", "").text()).startsWith("CABR");

        admin("POST", "matches/" + matchId + "/stop", "");

        assertThat(ada.parting().join().reason()).isEqualTo("stopped");
        assertThat(admin("GET", "history?outcome=stopped", "").text()).contains(matchId);
        assertThat(arcade.get("/api/matches/" + matchId + "/replay").text()).startsWith("CABR");
        assertThat(admin("GET", "audit", "").text()).contains("Stopped a match of solo", matchId);
    }

    @Test
    void aKickedPlayerIsToldAndMayJoinAgain() throws IOException {
        Connection seat = play(arcade.join("solo", "Kit", 2));

        admin(
                "DELETE",
                "matches/" + seat.admission().matchId() + "/seats/"
                        + seat.admission().userId(),
                "");

        assertThat(seat.parting().join().reason()).isEqualTo("kicked");
        assertThat(arcade.join("crowd", "Kit", 2).status()).isEqualTo(200);
    }

    @Test
    void aBanTakesTheSeatsHeldNowAndKeepsTheGuestOutUntilItIsLifted() throws IOException {
        Connection seat = play(arcade.join("solo", "Mal", 1, guest('b')));
        String identity = admin("GET", "matches/" + seat.admission().matchId() + "/seats", "")
                .json()
                .at("/0/identity")
                .asText();

        JsonNode ban = admin("POST", "bans", Map.of("identity", identity, "minutes", 60))
                .json();

        assertThat(seat.parting().join().reason()).isEqualTo("banned");
        assertThat(arcade.rejoin(seat.admission()).json().get("until")).isEqualTo(ban.get("expiresAt"));
        assertThat(ban.get("name").asText()).isEqualTo("Mal");
        assertThat(admin("GET", "bans/reach?identity=" + identity, "")
                        .json()
                        .get("name")
                        .asText())
                .isEqualTo("Mal");
        assertThat(arcade.join("solo", "Other", 1, guest('b')).refusal(403, "banned from this host until"))
                .isEqualTo(9);
        assertThat(arcade.join("crowd", "Mal", 1, guest('c')).status()).isEqualTo(200);
        admin("DELETE", "bans/" + ban.path("id").asText(), "");
        assertThat(arcade.join("crowd", "Mal", 1, guest('b')).status()).isEqualTo(200);
    }

    @Test
    void anAdminCanAskWhomABanWouldHit() {
        arcade.join("crowd", "Aimed at", 1).admission();
        arcade.join("duel", "Bystander", 1, guest('7')).admission();

        JsonNode hit = admin("GET", "bans/reach?address=127.0.0.1", "").json().get("seats");

        assertThat(hit.findValuesAsText("name")).contains("Aimed at", "Bystander");
        assertThat(hit.findValuesAsText("gameName")).contains("crowd", "duel");
        assertThat(admin("GET", "bans/reach?address=192.0.2.0/24", "").json().get("seats"))
                .isEmpty();
        assertThat(admin("GET", "bans", "").text()).doesNotContain("127.0.0.1");
    }

    @Test
    void theAuditLogAndTheBansNameWhomTheyHitUntilTheyAreErased() {
        Admission seat = arcade.join("crowd", "Pest", 1, guest('8')).admission();
        admin("DELETE", "matches/" + seat.matchId() + "/seats/" + seat.userId(), "");
        JsonNode kick = admin("GET", "audit", "").json().at("/items/0");
        assertThat(kick.get("playerName").asText()).isEqualTo("Pest");
        assertThat(kick.get("matchId").asText()).isEqualTo(seat.matchId());
        admin("POST", "bans", Map.of("identity", kick.get("identity"), "name", "Pest", "minutes", 1440));
        admin("POST", "bans", Map.of("address", "192.0.2.8", "name", "Nuisance (2)"));
        assertThat(admin("GET", "audit", "").text())
                .contains("Banned a player for 1 day", "Banned everyone at 192.0.2.8");
        assertThat(admin("GET", "bans", "").text()).contains("Pest", "Nuisance");

        admin("POST", "erasures", Map.of("player", kick.get("identity")));
        admin("POST", "erasures", Map.of("player", "nuisance"));

        assertThat(admin("GET", "audit", "").text() + admin("GET", "bans", "").text())
                .doesNotContain("Pest", "Nuisance");
    }

    @Test
    void aMisspeltFilterIsRefusedRatherThanIgnored() {
        for (String route : List.of("history", "history.csv", "history.json")) {
            admin("GET", route + "?gametype=solo", "").refusal(400, "there is no filter \"gametype\"; use gameType");
        }
    }

    @Test
    void aBanOfARangeIsHeardOfByAnotherHostAndExpires(@TempDir Path other) throws IOException {
        List<Runnable> listeners = new ArrayList<>();
        Signals signals = new Signals() {
            @Override
            public void send(String topic) {
                listeners.forEach(Runnable::run);
            }

            @Override
            public void on(String topic, Runnable reread) {
                listeners.add(reread);
            }
        };
        var now = new AtomicReference<>(Reports.NOON);
        Guest inside = new Guest("In", null, InetAddress.getByName("192.0.2.7"), null);
        Guest outside = new Guest("Out", null, InetAddress.getByName("192.0.3.7"), null);
        try (DataFolder folder = new DataFolder(other);
                Database database = TestDatabase.H2.open(folder)) {
            Bans here = new Bans(database, signals, arcade.host.matches(), now::get);
            Bans there = new Bans(database, signals, arcade.host.matches(), now::get);

            here.add(BanTarget.parse(null, "192.0.2.0/24"), null, "", Duration.ofHours(1));

            assertThatThrownBy(() -> there.checkGuest(inside)).hasMessageContaining("until 2026-03-14T13:00:00Z");
            there.checkGuest(outside);
            now.set(Reports.NOON.plus(Duration.ofHours(1)));
            there.checkGuest(inside);
            assertThat(there.all()).isEmpty();
        }
    }

    @Test
    void aPrivateRoomsRecordIsOnlyForItsPlayersAndTheAdmins() throws IOException {
        JsonNode room = arcade.post("/api/rooms", Map.of("gameType", "solo")).json();
        String path = "/api/rooms/" + room.path("code").asText();
        Admission seat = arcade.post(path + "/join", Map.of("name", "Hermit", "protocol", 1), guest('d'))
                .admission();
        Connection hermit = arcade.client.connect(seat, session -> {
            if (session.replica().phase().equals("running")) session.controls().send("end", true);
        });
        arcade.post(
                path + "/start", "", "Cabinet-Room-Key", room.path("ownerKey").asText());
        assertThat(hermit.parting().join().reason()).isEqualTo("finished");

        for (String part : List.of("/result", "/replay")) {
            String record = "/api/matches/" + seat.matchId() + part;
            assertThat(arcade.get(record).status()).isEqualTo(404);
            assertThat(arcade.get(record, guest('e')).status()).isEqualTo(404);
            assertThat(arcade.get(record, guest('d')).status()).isEqualTo(200);
            assertThat(arcade.get(record, AS_ADMIN).status()).isEqualTo(200);
        }
        assertThat(arcade.get(path + "/result").text()).contains("Hermit").doesNotContain("identity");
        assertThat(arcade.get(path + "/result", guest('d')))
                .isEqualTo(arcade.get("/api/matches/" + seat.matchId() + "/result", guest('d')));
        assertThat(arcade.get("/api/me/matches", guest('d')).text()).contains(seat.matchId());
        assertThat(arcade.get("/api/me/matches", guest('e')).json().path("items"))
                .isEmpty();
    }

    @Test
    void aMatchEndsAndShowsItsResultWhileTheDatabaseHoldsItsRow() throws Exception {
        Connection seat = play(arcade.join("solo", "Patient", 1));
        String matchId = seat.admission().matchId();
        try (Handle sql = Jdbi.open("jdbc:h2:synced:" + data.resolve("cabinet"))) {
            sql.begin();
            eventually()
                    .pollInSameThread()
                    .until(() -> sql.execute("UPDATE match_history SET node = node WHERE match_id = ?", matchId) == 1);

            end(seat);

            assertThat(arcade.client.result(matchId).path("outcome").asText()).isEqualTo("finished");
            assertThat(admin("GET", "history?player=patient", "").text()).contains(matchId);
            assertThat(data.resolve("spool").resolve(matchId + ".result.json")).exists();
            sql.rollback();
        }
        eventually()
                .until(() ->
                        arcade.get("/api/game-types/solo/leaderboard").text().contains("Patient"));
    }

    @Test
    void aPlayerErasedInTheMiddleOfAMatchIsNamedNowhereAfterIt() throws IOException {
        Connection seat = play(arcade.join("solo", "Regret", 1));

        assertThat(admin("POST", "erasures", Map.of("player", "regret"))
                        .json()
                        .path("matches")
                        .asInt())
                .isOne();
        end(seat);

        assertThat(arcade.client
                        .result(seat.admission().matchId())
                        .at("/standings/0/name")
                        .asText())
                .isEqualTo("Erased player");
        for (String path : List.of("history.json", "history.csv", "audit")) {
            assertThat(admin("GET", path, "").text()).contains("Erased").doesNotContainIgnoringCase("regret");
        }
    }

    @Test
    void aCrowdThatReadsItsReplaysSlowlyHoldsUpNoJoin() throws IOException {
        Connection seat = play(arcade.join("solo", "Famous", 1));
        end(seat);
        String matchId = seat.admission().matchId();
        Path stored = data.resolve("store/replays").resolve(matchId);
        eventually().until(() -> Files.exists(stored));
        Files.write(stored, new byte[8 << 20], StandardOpenOption.APPEND);
        byte[] request = ("GET /api/matches/" + matchId + "/replay HTTP/1.1\r\nHost: localhost\r\n\r\n")
                .getBytes(StandardCharsets.UTF_8);
        List<Socket> crowd = new ArrayList<>();
        try {
            for (int i = 0; i < 99; i++) {
                crowd.add(new Socket(InetAddress.getLoopbackAddress(), arcade.url.getPort()));
                crowd.get(i).getOutputStream().write(request);
            }

            assertThat(arcade.join("crowd", "Latecomer", 1).status()).isEqualTo(200);
            int served = 0;
            for (Socket reader : crowd) {
                if (new String(reader.getInputStream().readNBytes(12), StandardCharsets.UTF_8).endsWith("200"))
                    served++;
            }
            assertThat(served).isEqualTo(99);
        } finally {
            for (Socket reader : crowd) reader.close();
        }
        eventually()
                .until(() -> arcade.get("/api/matches/" + matchId + "/replay").status() == 200);
    }

    @Test
    void badInputNamesItsCause() {
        admin("GET", "history?outcome=won", "").refusal(400, "must be one of finished");
        admin("GET", "history.csv?from=yesterday", "").refusal(400, "\"from\" must be like");
        admin("GET", "history?cursor=2", "").refusal(400, "\"cursor\"");
        admin("GET", "history?limit=0", "").refusal(400, "from 1 to 1000");
        admin("GET", "history/no.such", "").refusal(404, "no match");
        admin("POST", "bans", Map.of("address", "example.org")).refusal(400, "not an IP address");
        admin("POST", "bans", Map.of("reason", "why")).refusal(400, "give an");
        admin("POST", "erasures", Map.of("player", " ")).refusal(400, "a name or an identity");
        admin("PUT", "replays/retention", Map.of("maxDays", 0)).refusal(400, "from 1 to");
    }

    private static Connection play(Arcade.Reply joined) throws IOException {
        Connection seat = arcade.client.connect(joined.admission(), session -> {});
        eventually()
                .until(() ->
                        seat.with(session -> session.replica().phase()).join().equals("running"));
        return seat;
    }

    private static void end(Connection seat) {
        seat.with(session -> {
                    session.controls().send("end", true);
                    return true;
                })
                .join();
        assertThat(seat.parting().join().reason()).isEqualTo("finished");
    }

    private static String[] guest(char digit) {
        return new String[] {"Cabinet-Guest", String.valueOf(digit).repeat(32)};
    }

    private static Arcade.Reply admin(String method, String path, Object body) {
        return arcade.send(method, "/api/admin/" + path, body, AS_ADMIN).join();
    }
}
