package cabinet.e2e;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.json.Json;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Makes this version's fixture for {@link OldDataFoldersTest}. No ordinary build runs it; docs/backup.md has the
 * command.
 */
class FixtureMaker {
    @Test
    void make(@TempDir Path folder) throws Exception {
        try (RunningHost host = RacePlugin.startHost(folder);
                Racers racers = new Racers(host);
                CabinetClient client = new CabinetClient(URI.create(host.url()))) {
            JsonNode seat = host.post(
                    "/api/game-types/race/join", Map.of("name", "Zoë 李", "protocol", 1), OldDataFoldersTest.HEADERS);
            client.connect(Json.MAPPER.convertValue(seat, Admission.class), session -> {
                        if (session.replica().phase().equals("running"))
                            session.controls().send("step", 9);
                    })
                    .parting()
                    .join();
            Racers.win(racers.start("probe", "Forgotten"));
            Racers.command(racers.start("race", "Clumsy"), "trip", true)
                    .parting()
                    .join();
            host.post("/api/admin/erasures", Map.of("player", "Forgotten"), OldDataFoldersTest.HEADERS);
            host.post(
                    "/api/admin/bans", Map.of("address", "192.0.2.0/24", "reason", "Spam"), OldDataFoldersTest.HEADERS);
            host.send(
                    "PUT",
                    "/api/admin/replays/retention",
                    Map.of("maxBytes", 1_000_000_000),
                    OldDataFoldersTest.HEADERS);
            Connection cutOff = racers.start("race", "Unlucky");
            racers.awaitReplay(cutOff);
            host.process().destroyForcibly().waitFor();
            // What becomes of a journal depends on how long ago it was written, and a fixture must always open alike.
            Files.delete(folder.resolve("data/store/journals")
                    .resolve(cutOff.admission().matchId()));
        }

        String version = Files.readString(Path.of("../pom.xml")).replaceFirst("(?s).*?<version>(.*?)<.*", "$1");
        Path fixture = Files.createDirectories(OldDataFoldersTest.FIXTURES).resolve(version + ".zip");
        Files.deleteIfExists(fixture);
        try (FileSystem zip = FileSystems.newFileSystem(fixture, Map.of("create", "true"))) {
            PathUtils.copyDirectory(folder.resolve("data"), zip.getPath("/data"));
            try (RunningHost host = RunningHost.start(folder)) {
                Files.writeString(zip.getPath(OldDataFoldersTest.ANSWERS), Json.write(answersOf(host)));
            }
        }
    }

    private static Map<String, JsonNode> answersOf(RunningHost host) {
        Map<String, JsonNode> answers = new TreeMap<>();
        for (String path : List.of(
                "/api/admin/history.json",
                "/api/admin/history?player=clumsy",
                "/api/admin/bans",
                "/api/admin/audit",
                "/api/me/matches",
                "/api/game-types/race/leaderboard")) {
            answers.put(path, OldDataFoldersTest.ask(host, path));
        }
        answers.put(
                "/api/admin/replays",
                Json.MAPPER.valueToTree(
                        Map.of("retention", host.get("/api/admin/replays").path("retention"))));
        return answers;
    }
}
