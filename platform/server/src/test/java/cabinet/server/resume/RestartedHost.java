package cabinet.server.resume;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.AdminHost;
import cabinet.server.json.Json;
import cabinet.server.plugin.TestPlugin;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A whole host in this process that can be stopped and started on its folder, and a script to play on it over HTTP alone. */
abstract class RestartedHost {
    static final String[] ADA = {"Cabinet-Guest", "a".repeat(32)};
    static final String[] BOB = {"Cabinet-Guest", "b".repeat(32)};

    private static final String GAME = """
            import { bool, HIGH, range } from "cabinet";
            export default (rules) => {
              rules.named("cards", "Cards").players(1, 3).components({ points: range(0, 99) });
              rules.roomOption("slow", "Slow", bool(), false).life.sleepsWhenAllAway(SLEEP, "slow");
              rules.onJoin((world, p) => { p.points = POINTS; }).hasTurn((world, p) => p.name === "Bob");
              rules.onCommand("trip", bool(), (world, p) => { TRIP });
              rules.system("table").sends(HIGH, "points");
              rules.statistic("Points", (p) => p.points);
            };""";

    /** A room, and Ada's and Bob's seats in its match. */
    record Table(String path, String ownerKey, Admission ada, Admission bob) {
        String[] asOwner() {
            return new String[] {"Cabinet-Room-Key", ownerKey};
        }

        String matchId() {
            return ada.matchId();
        }
    }

    @TempDir
    Path folder;

    AdminHost host;

    @BeforeEach
    void startWithTheGame() throws IOException {
        start();
        install(cards("1", Map.of()));
    }

    @AfterEach
    void stop() {
        host.close();
    }

    void start() throws IOException {
        host = new AdminHost(folder.resolve("data"));
    }

    void restart() throws IOException {
        stop();
        start();
    }

    /** The game with some of the words in capitals replaced otherwise than usual. */
    static TestPlugin cards(String version, Map<String, String> changes) {
        Map<String, String> words =
                new HashMap<>(Map.of("SLEEP", "3600", "POINTS", "1", "TRIP", "throw new Error(p.name + ' tripped');"));
        words.putAll(changes);
        String source = GAME;
        for (var word : words.entrySet()) source = source.replace(word.getKey(), word.getValue());
        return TestPlugin.script("cards", version).with("game.js", source);
    }

    void install(TestPlugin plugin) {
        AdminHost.Answer answer = host.upload(plugin.zip());
        assertThat(answer.status()).as(answer.body()).isEqualTo(201);
    }

    Table waitingTable(boolean slow) {
        JsonNode room = post("/api/rooms", Map.of("gameType", "cards", "options", Map.of("slow", slow)))
                .json();
        String path = "/api/rooms/" + room.get("code").asText();
        return new Table(
                path,
                room.get("ownerKey").asText(),
                admission(join(path, "Ada", ADA)),
                admission(join(path, "Bob", BOB)));
    }

    Table runningTable(boolean slow) {
        Table table = waitingTable(slow);
        assertThat(host.send("POST", table.path + "/start", table.asOwner()).status())
                .isEqualTo(200);
        eventually().until(() -> recordOf(table).has("matchId"));
        return table;
    }

    AdminHost.Answer join(String room, String name, String... guest) {
        return post(room + "/join", Map.of("name", name, "protocol", 1), guest);
    }

    AdminHost.Answer post(String path, Object body, String... headers) {
        return host.send("POST", path, HttpRequest.BodyPublishers.ofString(Json.write(body)), headers);
    }

    /** The first answer that does not say to try again. */
    AdminHost.Answer rejoin(Admission seat) {
        return settled(() -> post("/api/rejoin", Map.of("ticket", seat.ticket())));
    }

    static AdminHost.Answer settled(Callable<AdminHost.Answer> request) {
        return eventually().until(request, answer -> answer.status() != 503);
    }

    JsonNode recordOf(Table table) {
        return host.admin("GET", "history/" + table.matchId()).json();
    }

    void awaitJournal(Table table, String state) {
        eventually().until(() -> recordOf(table).get("journal").asText().equals(state));
    }

    void assertInterrupted(Table table, String cause) {
        assertThat(rejoin(table.ada).json().path("reason").asText()).isEqualTo("interrupted");
        assertThat(recordOf(table).get("outcome").asText()).isEqualTo("interrupted");
        assertThat(recordOf(table).at("/fault/summary").asText()).contains(cause);
        assertThat(journalOf(table)).doesNotExist();
    }

    Path journalOf(Table table) {
        return folder.resolve("data/store/journals").resolve(table.matchId());
    }

    static Admission admission(AdminHost.Answer answer) {
        assertThat(answer.status()).as(answer.body()).isEqualTo(200);
        return Json.MAPPER.convertValue(answer.json(), Admission.class);
    }
}
