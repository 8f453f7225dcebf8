package cabinet.e2e;

import static cabinet.e2e.TwoNodes.AS_ADMIN;
import static cabinet.e2e.TwoNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.client.RefusedException;
import cabinet.server.json.Json;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a player was shown as earned, on one real host. */
class SavedDataTest {
    @TempDir
    Path folder;

    private RunningHost host;
    private Miner ada;

    @BeforeEach
    void start() throws Exception {
        host = RunningHost.start(folder);
        Miner.install(Miner.PLUGIN, host);
        ada = new Miner("Ada", host);
    }

    @AfterEach
    void stop() {
        ada.close();
        host.close();
    }

    @Test
    void itIsKeptForOnePersonAndOneGameTypeAndIsInOneMatchAtATime() throws Exception {
        ada.play().dig(3).seat.leave().join();
        assertThat(ada.play().shown).isEqualTo(3);
        assertThat(ada.own("private")).isEqualTo(false);

        try (Miner otherTab = ada.through(host);
                Miner bob = new Miner("Ada", host)) {
            assertThatThrownBy(otherTab::play).hasMessageContaining("playing this game in another tab");
            assertThat(bob.play().shown).isZero();

            Miner.assertRefused(
                    host.send("PATCH", saved(), Map.of("set", Map.of("coins", 5)), AS_ADMIN), 409, "is in a match");
            ada.seat.leave().join();

            // Two seats in one match have one purse.
            ada.join("duel");
            otherTab.join("duel").awaitPlay().dig(2);
            eventually().until(() -> ada.shown == 2);
            ada.dig(1).finish();
        }

        assertThat(ada.play().dig(1).order("crash").seat.parting().join().reason())
                .isEqualTo("crashed");
        assertThat(held().get("saved").toString())
                .isEqualTo("{\"duel\":{\"visits\":2,\"coins\":3},\"solo\":{\"visits\":3,\"coins\":4}}");
    }

    @Test
    void aSeatThatWasLeftWithoutAWordGivesWayAndGetsTheNewerDataOnItsReturn() throws Exception {
        String code =
                host.post("/api/rooms", Map.of("gameType", "solo")).get("code").asText();
        Admission neverUsed = ada.client.joinRoom(code, "Ada", Protocol.UDP);
        ada.play().dig(4);
        assertThatThrownBy(() -> ada.client.rejoin(neverUsed.ticket())).hasMessageContaining("another tab");
        Admission second = ada.seat.admission();

        try (Miner returning = ada.through(host)) {
            // A rejoin takes the connection away, as a closed laptop would.
            returning.client.rejoin(second.ticket());
            ada.close();
            ada = ada.through(host);
            assertThat(ada.play().dig(2).shown).isEqualTo(6);
            ada.seat.leave().join();

            String latest = host.send(
                            "POST", "/api/matches/" + second.matchId() + "/rejoin", null, "Cabinet-Guest", ada.secret)
                    .body();
            returning.connect(Json.MAPPER.readValue(latest, Admission.class)).awaitPlay();
            assertThat(returning.shown).isEqualTo(6);
            assertThat(returning.dig(1).own("dug")).isEqualTo(5);
        }
    }

    @Test
    void aMatchThatSleptWakesToWhatWasEarnedMeanwhile() throws Exception {
        JsonNode room = host.post("/api/rooms", Map.of("gameType", "solo", "options", Map.of("slow", true)));
        String path = "/api/rooms/" + room.get("code").asText();
        TwoNodes.awaitPhase(
                ada.connect(ada.client.joinRoom(room.get("code").asText(), "Ada", Protocol.UDP)).seat, "waiting");
        host.post(
                path + "/start",
                Map.of(),
                "Cabinet-Room-Key",
                room.get("ownerKey").asText());
        assertThat(ada.awaitPlay().dig(2).own("private")).isEqualTo(true);
        String ticket = ada.client.rejoin(ada.seat.admission().ticket()).ticket();
        ada.close();
        ada = ada.through(host);
        eventually().until(() -> host.send("GET", path, null).body().contains("\"asleep\":true"));

        ada.play().dig(5).finish();
        ada.connect(eventually().ignoreExceptions().until(() -> ada.client.rejoin(ticket), seat -> true));

        eventually().until(() -> ada.shown == 7);
        assertThat(ada.dig(1).finish().at("/standings/0/statistics/Dug").asInt())
                .isEqualTo(3);
        assertThat(held().at("/saved/solo").toString()).isEqualTo("{\"visits\":2,\"coins\":8}");
    }

    @Test
    void killsLoseNoCoinThatWasShownAndCountNoneTwice() throws Exception {
        ada.play().order("steadily");
        for (int kill = 0; kill < 3; kill++) {
            int from = ada.mostShown;
            eventually().until(() -> ada.shown > from + 10);
            host.close();
            Thread.sleep(100);
            int seen = ada.mostShown;
            host = RunningHost.start(folder, "--port", Integer.toString(host.port()));
            assertThat(held().at("/saved/solo/coins").asInt()).isBetween(seen, seen + 3);
        }
        int from = ada.mostShown;
        eventually().until(() -> ada.shown > from + 3);
        ada.order("rest");
        eventually().until(() -> ada.own("steady").equals(false));

        JsonNode result = ada.finish();

        assertThat(held().at("/saved/solo/coins").asInt())
                .isEqualTo(ada.mostShown)
                .isEqualTo(result.at("/standings/0/statistics/Dug").asInt());
        assertThat(held().at("/saved/solo/visits").asInt()).isOne();
    }

    @Test
    void versionsComeAndGoAndLoseNothing() throws Exception {
        ada.play().dig(12).finish();

        assertThat(Miner.install(version("2.0.0", "\"visits\"", "\"trips\"", "saved.visits", "saved.trips"), host))
                .contains(
                        "solo has saved data of 1 player: nobody has written trips yet; visits is not declared, and is kept for 1 player");
        ada.play().dig(1).finish();

        assertThat(Miner.install(version("3.0.0", "\"coins\", range(0, 1_000_000)", "\"coins\", range(0, 9)"), host))
                .contains("coins cannot be read for 1 player (coins: 13 is outside 0 to 9)");
        assertThatThrownBy(ada::play)
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining("cannot read your saved data (coins: 13");
        Miner.assertRefused(
                host.send("PATCH", saved(), Map.of("set", Map.of("coins", 10)), AS_ADMIN), 400, "10 is outside 0 to 9");

        assertThat(host.post("/api/admin/plugins/mine/versions/1.0.0/enable", Map.of(), AS_ADMIN)
                        .get("message")
                        .asText())
                .contains("trips is not declared");
        assertThat(ada.play().shown).isEqualTo(13);
        ada.finish();
        assertThat(host.send("PATCH", saved(), Map.of("set", Map.of("coins", 70)), AS_ADMIN)
                        .body())
                .contains("{\"visits\":2,\"coins\":70,\"trips\":1}");
        assertThat(ada.play().shown).isEqualTo(70);
    }

    /** The texts are what to replace and with what, in turn. */
    private Path version(String number, String... texts) throws IOException {
        Path copy = folder.resolve(number);
        PathUtils.copyDirectory(Miner.PLUGIN, copy);
        String rules = Files.readString(copy.resolve("rules.js"));
        for (int i = 0; i < texts.length; i += 2) rules = rules.replace(texts[i], texts[i + 1]);
        Files.writeString(copy.resolve("rules.js"), rules);
        Files.writeString(
                copy.resolve("plugin.properties"),
                Files.readString(copy.resolve("plugin.properties")).replace("1.0.0", number));
        return copy;
    }

    private JsonNode held() {
        return host.get("/api/admin/profiles/" + ada.identity());
    }

    private String saved() {
        return "/api/admin/profiles/" + ada.identity() + "/saved/solo";
    }
}
