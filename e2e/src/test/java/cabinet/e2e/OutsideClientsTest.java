package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.json.Json;
import cabinet.server.outside.Programs;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs in examples/, against {@code cabinet serve}. */
class OutsideClientsTest {
    static RunningHost host;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        host = RunningHost.start(folder);
    }

    @AfterAll
    static void stop() {
        host.close();
    }

    @Test
    void thePythonBotPlaysSnowfortOverUdp() throws IOException {
        JsonNode report = output(
                start(Programs.find("python3").toString(), "../examples/bot.py", host.url() + "/", "snowfort", "3"));
        assertThat(report.get("ticks").asInt()).isGreaterThanOrEqualTo(90);
        assertThat(report.at("/me/player/name").asText()).isEqualTo("Python");
        assertThat(report.at("/me/player/status").asText()).isEqualTo("connected");
        assertThat(report.at("/me/at/x").asInt()).isBetween(100, 4700);
        // Only its own snowballs burst near the bot this early, so these show that its input was applied.
        assertThat(report.get("events"))
                .anySatisfy(event -> assertThat(event.get(0).asText()).isEqualTo("splat"));
    }

    @Test
    void thePythonBotSaysWhyItWasRefused() throws IOException {
        Process bot = new ProcessBuilder(Programs.find("python3").toString(), "../examples/bot.py", host.url(), "nope")
                .start();
        assertThat(bot.errorReader().lines()).singleElement().asString().contains("nope");
        assertThat(bot.onExit().join().exitValue()).isOne();
    }

    @Test
    void twoJavaClientsPlayCrazyEightsToTheEnd() throws IOException {
        JsonNode room =
                host.post("/api/rooms", Map.of("gameType", "eights", "bots", false, "options", Map.of("dealt", 3)));
        String path = "/api/rooms/" + room.get("code").asText();
        String[] command = {
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Jar.FILE.toString(),
            "../examples/EightsPlayer.java",
            host.url(),
            room.get("code").asText()
        };
        List<Process> players = List.of(start(command), start(command));
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> host.get(path).get("players").size() == 2);
            host.post(
                    path + "/start",
                    null,
                    "Cabinet-Room-Key",
                    room.get("ownerKey").asText());
            JsonNode standings = output(players.get(0));
            assertThat(standings).hasSize(2).isEqualTo(output(players.get(1)));
            assertThat(standings.at("/0/statistics/Cards left").asInt(-1)).isZero();
        } finally {
            players.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void nothingOfDevIsServed() {
        for (String path :
                List.of("/dev", "/dev/", "/dev/app.js", "/dev/build", "/dev/matches/x", "/sdk/%2e%2e/dev/app.js")) {
            assertThat(host.send("GET", path, null).statusCode()).as(path).isIn(400, 404);
        }
    }

    private static Process start(String... command) throws IOException {
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static JsonNode output(Process process) throws IOException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return Json.MAPPER.readTree(output);
    }
}
