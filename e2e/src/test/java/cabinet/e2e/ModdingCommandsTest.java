package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code new}, {@code pack} and {@code simulate}, on scripts. */
class ModdingCommandsTest {
    @TempDir
    Path folder;

    @Test
    void theTutorialsGameIsPackedAndPlaysTheSameHoweverItWasSaved() throws Exception {
        Path project = make("my games/Night Tag");
        Tutorial.follow("tutorial-js.md", project, "game.js");
        Tutorial.replace(project.resolve("game.js"), "lastsAtMost(60)", "lastsAtMost(10)");
        Jar.Run clean = Jar.run("simulate", project.toString(), "--matches", "2", "--seed", "7", "--json");
        List<String> lines = clean.output().lines().toList();
        assertThat(lines).hasSize(2);
        JsonNode second = Json.MAPPER.readTree(lines.get(1));
        assertThat(second.fieldNames())
                .toIterable()
                .containsExactly("seed", "ticks", "gameSeconds", "stateHash", "standings");
        assertThat(List.of(
                        second.get("seed").asInt(),
                        second.get("ticks").asInt(),
                        second.at("/standings/0/place").asInt()))
                .containsExactly(8, 300, 1);

        for (Path file : List.of(project.resolve("game.js"), project.resolve("plugin.properties"))) {
            Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));
        }
        assertThat(Jar.run("pack", project.toString(), "--out", folder.toString())
                        .exitCode())
                .isZero();
        String zip = folder.resolve("night-tag-1.0.0.zip").toString();
        assertThat(Jar.run("simulate", zip, "--matches", "1", "--seed", "8", "--json")
                        .output()
                        .strip())
                .isEqualTo(lines.get(1));
    }

    @Test
    void aBundledGameIsSimulatedByItsIdWithOptions() throws Exception {
        assertThat(Jar.run("simulate", "eights", "--option", "dealt=3", "--players", "6")
                        .output())
                .contains("Crazy Eights, with 6 bots", "Bytes/s to a player", "hands", "Seed 1 repeats.");
        assertFails(Jar.run("simulate", "eights", "--option", "dealt=99"), "option dealt: 99 is outside 3 to 8");
        assertFails(
                Jar.run("simulate", "eigths"),
                "nor one of the bundled breakout99, eights, sketchy, snowfort, sparkfield");
    }

    @Test
    void aFaultyGameIsNotPackedAndNewOverwritesNothing() throws Exception {
        Path project = make("tag");
        Tutorial.replace(project.resolve("game.js"), "p.input.steer", "p.input.stear");
        assertFails(
                Jar.run("pack", project.toString(), "--out", folder.toString()),
                "game.js:30: there is no input \"stear\"");
        assertThat(folder.resolve("tag-1.0.0.zip")).doesNotExist();
        assertFails(Jar.run("new", project.toString()), "is already there");
        assertThat(project.resolve("game.js")).content().contains("stear");

        Tutorial.replace(project.resolve("game.js"), "p.input.stear", "p.input.steer");
        Files.writeString(project.resolve("view/main.js"), "\nimport './art.js';");
        assertFails(
                Jar.run("pack", project.toString(), "--out", folder.toString()),
                "view/main.js:2: it imports \"./art.js\", but there is no view/art.js");
    }

    @Test
    void aScriptThatHoardsALittleEachTickIsStoppedAtItsLimit() throws Exception {
        Path project = make("tag");
        Tutorial.replace(
                project.resolve("game.js"),
                "function score(world) {",
                "const hoard = []; function score(world) { hoard.push(new Array(50000).fill(0));");
        assertThat(Jar.run("simulate", project.toString(), "--script-memory", "32")
                        .output()
                        .lines())
                .singleElement()
                .asString()
                .contains("a runner's scripts may hold 32 MB in all");
    }

    private Path make(String path) throws Exception {
        Path project = folder.resolve(path);
        assertThat(Jar.run("new", project.toString()).exitCode()).isZero();
        return project;
    }

    private static void assertFails(Jar.Run run, String cause) {
        assertThat(run.exitCode()).isNotZero();
        assertThat(run.output().lines()).singleElement().asString().contains(cause);
    }
}
