package cabinet.server.play;

import static cabinet.server.play.Arcade.AS_ADMIN;
import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.host.HostSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.Subnet;
import cabinet.server.match.LiveMatch;
import cabinet.wire.Admission;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Who gets a match when there is not room for all. Addresses are made up, by way of a trusted proxy. */
class CapacityTest extends ArcadeTest {
    @Override
    HostSettings settings(Path data) {
        return TestSettings.onLoopback(data, Arcade.TOKEN, Subnet.parse("127.0.0.1"));
    }

    @Test
    void twoAddressesCannotHoldEveryGameId() {
        for (int i = 0; i < 160; i++) arcade.join("solo", "Greedy", 1, from(1)).admission();
        for (int i = 0; i < 64; i++) arcade.join("solo", "Greedy", 1, from(2)).admission();

        assertThat(arcade.join("solo", "Greedy", 1, from(2)).refusal(429, "its share"))
                .isEqualTo(8);
        assertThat(arcade.join("solo", "Ada", 1, from(3)).status()).isEqualTo(200);
    }

    @Test
    void aWaitingMatchThatNobodyAttendsGivesWayAndItsRoomStays() throws IOException {
        String room = newRoom();
        Admission away = arcade.post(room + "/join", Map.of("name", "Away", "protocol", 1), from(1))
                .admission();
        arcade.advance(Duration.ofSeconds(10));
        for (int i = 0; i < 255; i++) arcade.join("solo", "Fresh", 1, AS_ADMIN).admission();

        assertThat(arcade.join("solo", "Ada", 1, from(3)).admission().userId()).isEqualTo(away.userId());

        assertThat(arcade.rejoin(away).json().path("reason").asText()).isEqualTo("expired");
        assertThat(arcade.get(room).json().path("state").asText()).isEqualTo("waiting");
        arcade.join("solo", "Late", 1, from(4)).refusal(503, "all 256 game IDs");
    }

    @Test
    void aRunningMatchThatNobodyAttendsIsRecordedAsItGivesWayAndOneBeingPlayedStays() throws IOException {
        Connection playing = running(arcade.join("solo", "Stayer", 1, from(1)));
        Admission leaver = arcade.join("solo", "Leaver", 1, from(2)).admission();
        String left = leaver.matchId();
        socket(leaver).connect();
        LiveMatch match = arcade.host.matches().find(left).orElseThrow();
        eventually().until(() -> match.hasStarted() && match.seats().isUnattendedFor(Duration.ZERO));
        arcade.advance(Duration.ofSeconds(10));
        for (int i = 0; i < 254; i++) arcade.join("solo", "Fresh", 1, AS_ADMIN).admission();

        assertThat(arcade.join("solo", "Ada", 1, from(3)).status()).isEqualTo(200);

        eventually()
                .until(() ->
                        arcade.get("/api/matches/" + left + "/result").text().contains("\"interrupted\""));
        arcade.join("solo", "Late", 1, from(4)).refusal(503, "all 256 game IDs");
        assertThat(playing.parting()).isNotDone();
    }

    @Test
    void aMatchThatCannotKeepUpIsEndedAndTheOperatorIsTold() throws IOException {
        Connection slow =
                arcade.client.connect(arcade.join("sluggish", "Slowpoke", 1).admission(), session -> {});
        running(arcade.join("solo", "Grace", 1));

        assertThat(slow.parting().join().reason()).isEqualTo("crashed");

        eventually()
                .until(() -> arcade.get("/api/admin/plugins", AS_ADMIN).text().contains("cannot keep up"));
        assertThat(arcade.get("/metrics", AS_ADMIN).text())
                .containsPattern("cabinet_load \\d")
                .contains("cabinet_game_load{game_type=\"solo\"}")
                .containsPattern("cabinet_tick_duration_seconds\\{game_type=\"sluggish\",quantile=\"0.9\"} [1-9]");
    }

    private String newRoom() {
        return "/api/rooms/"
                + arcade.post("/api/rooms", Map.of("gameType", "solo"))
                        .json()
                        .path("code")
                        .asText();
    }

    private Connection running(Arcade.Reply joined) throws IOException {
        Connection seat = holding(1, joined.admission());
        awaitOn(seat, session -> session.replica().phase().equals("running"));
        return seat;
    }

    private static String[] from(int address) {
        return new String[] {"X-Forwarded-For", "192.0.2." + address};
    }
}
