package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens a data folder of each released version. A fixture also holds what that version answered about it. */
class OldDataFoldersTest {
    static final Path FIXTURES = Path.of("src/test/fixtures");
    static final String ANSWERS = "/answers.json";
    static final String[] HEADERS = {"Authorization", "Bearer " + Jar.ADMIN_TOKEN, "Cabinet-Guest", "5".repeat(32)};

    static List<Path> fixtures() throws IOException {
        try (Stream<Path> files = Files.list(FIXTURES)) {
            return files.toList();
        }
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void itOpensWhole(Path fixture, @TempDir Path folder) throws IOException {
        JsonNode answers;
        try (FileSystem zip = FileSystems.newFileSystem(fixture)) {
            PathUtils.copyDirectory(zip.getPath("/data"), folder.resolve("data"));
            answers = Json.MAPPER.readTree(Files.readString(zip.getPath(ANSWERS)));
        }
        // The plugin must come from the store, not from the drop folder again.
        PathUtils.deleteDirectory(folder.resolve("data/plugins"));

        try (RunningHost host = RunningHost.start(folder);
                Racers racers = new Racers(host)) {
            for (var answer : answers.properties()) {
                JsonNode now = ask(host, answer.getKey());
                assertThat(holds(now, answer.getValue()))
                        .as("%s holds %s", now, answer)
                        .isTrue();
            }
            JsonNode matches = host.get("/api/admin/history.json");
            assertThat(matches.findValuesAsText("outcome"))
                    .containsExactly("interrupted", "crashed", "finished", "finished");
            for (JsonNode match : matches)
                assertThat(racers.replayLength(match.path("matchId").asText())).isPositive();
            everyGuestIsAPlayer(host, matches);
            Racers.win(racers.start("race", "Anew"));
        }
    }

    private static void everyGuestIsAPlayer(RunningHost host, JsonNode matches) {
        List<JsonNode> guests = matches.findParents("identity").stream()
                .filter(person -> person.hasNonNull("identity"))
                .toList();
        assertThat(guests).isNotEmpty();
        for (JsonNode guest : guests) {
            TwoNodes.eventually()
                    .until(() -> host.get("/api/admin/profiles?search="
                                    + URLEncoder.encode(guest.get("name").asText(), StandardCharsets.UTF_8))
                            .findValuesAsText("id")
                            .contains(guest.get("identity").asText()));
        }
        JsonNode played = ask(host, "/api/me/matches");
        host.post("/api/me/account", Map.of("name", "Old hand", "password", Miner.PASSWORD), HEADERS);
        assertThat(ask(host, "/api/profile/matches?name=Old+hand").get("items"))
                .isNotEmpty()
                .isSubsetOf(played.get("items"));
        assertThat(ask(host, "/api/game-types/race/leaderboard").findValuesAsText("name"))
                .contains("Old hand");
    }

    static JsonNode ask(RunningHost host, String path) {
        HttpResponse<String> reply = host.send("GET", path, null, HEADERS);
        assertThat(reply.statusCode()).as(path).isEqualTo(200);
        try {
            return Json.MAPPER.readTree(reply.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A later version may add members and elements, but lose or change none. */
    private static boolean holds(JsonNode now, JsonNode old) {
        if (old.isArray())
            return old.valueStream().allMatch(part -> now.valueStream().anyMatch(any -> holds(any, part)));
        if (old.isObject())
            return old.propertyStream().allMatch(part -> holds(now.path(part.getKey()), part.getValue()));
        return old.equals(now);
    }
}
