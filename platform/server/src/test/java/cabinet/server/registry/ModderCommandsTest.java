package cabinet.server.registry;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.admin.AdminToken;
import cabinet.server.cli.Cabinet;
import cabinet.server.host.AdminHost;
import cabinet.server.json.Json;
import cabinet.server.plugin.TestPlugin;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands take what a modder has, or say which file is wrong. */
class ModderCommandsTest extends HostedTest {
    @Test
    void aRefusalNamesTheFile(@TempDir Path folder) throws IOException {
        TestPlugin sources =
                new TestPlugin().with("Game.java", "").with("plugin.properties", "plugin.id=a\nplugin.version=1");
        Path jar = Files.write(folder.resolve("a-sources.jar"), sources.zip());
        assertThat(run("simulate", jar.toString())).contains("a-sources.jar: it holds sources");
        assertThat(install(jar)).contains("a-sources.jar: it holds sources");
        assertThat(host.admin("GET", "audit").json().at("/items/0/action").asText())
                .startsWith("Refused a-sources.jar");
        assertThat(run("pack", sources.layOut(folder.resolve("game")).toString()))
                .contains("game: it holds sources");
    }

    @Test
    void aGradleProjectIsNotTakenForAScript(@TempDir Path folder) throws IOException {
        new TestPlugin()
                .with("plugin.properties", "plugin.id=a\nplugin.version=1")
                .with("build.gradle.kts", "")
                .with("src/main/kotlin/Game.kt", "")
                .layOut(folder);
        assertThat(install(folder)).contains("is not built by Maven; build it yourself");
    }

    @Test
    void aViewIsServedFromTheUrlThatTheHostGivesWhateverItsNameAndLayout(@TempDir Path folder) throws IOException {
        Path zip = TestPlugin.java("named", "1", "rules.view(\"view/C#4 [100%];é.js\");", "")
                .with("view/C#4 [100%];é.js", "export default () => []; // found")
                .movedTo("classes/")
                .saveIn(folder);
        assertThat(install(zip)).contains("Installed named 1");
        String url = join("named").admission().viewUrl();
        assertThat(host.send("GET", url.substring(host.url().length())).body())
                .isEqualTo("export default () => []; // found");
    }

    @Test
    void simulateMovesThePlayersOfAGameWithoutBotsAndStopsWhenTold(@TempDir Path folder) throws IOException {
        String game = TestPlugin.script("walk", "1")
                .with("game.js", """
            import { HIGH, range } from "cabinet";
            export default (rules) => {
              rules.named("walk", "Walk").players(1, 9).accepts("step", range(0, 1), 0).components({ far: range(0, 999) });
              rules.onJoin((world, p) => { p.far = 0; }).statistic("Far", (p) => p.far);
              rules.system("walk", (world) => { for (const p of world.players) p.far += p.input.step; }).sends(HIGH, "far");
            };""")
                .layOut(folder)
                .toString();

        JsonNode line = Json.MAPPER.readTree(run("simulate", game, "--seconds", "10", "--matches", "1", "--json"));

        assertThat(line.get("ticks").asInt()).isEqualTo(300);
        assertThat(line.at("/standings/0/statistics/Far").asInt()).isBetween(1, 299);
        assertThat(run("simulate", game, "--seconds", "0")).contains("--seconds takes 1 or more, not 0");
    }

    @Test
    void simulateWarnsOfAWithinUnderWhichNothingWasNear(@TempDir Path folder) throws IOException {
        String game = TestPlugin.script("blind", "1")
                .with("game.js", """
            import { HIGH, range, within } from "cabinet";
            const point = { x: range(0, 9), y: range(0, 9) }, here = { x: 1, y: 1 };
            export default (rules) => {
              rules.named("blind", "Blind").players(1, 9).components({ at: point, cam: point, pellet: point, rock: point });
              rules.onJoin((world, p) => { p.at = here; world.spawn({ pellet: here }); world.spawn({ rock: here }); });
              rules.system("walk").sends(HIGH, "at").to(within(5, "at"));
              rules.system("food").sends(HIGH, "pellet").to(within(5, "pellet").from("cam"));
              rules.system("land").sends(HIGH, "rock").to(within(5, "at"));
            };""")
                .layOut(folder)
                .toString();

        assertThat(run("simulate", game, "--seconds", "1").lines().filter(line -> line.startsWith("Warning")))
                .containsExactly(
                        "Warning: within measures from each player's \"cam\", and no player has one, so nothing is near.",
                        "Warning: \"rock\" is sent within a distance of its entity's \"at\", and none has both, so only owners get it.");
    }

    private String install(Path source) throws IOException {
        Files.writeString(data.resolve(AdminToken.FILE), AdminHost.TOKEN);
        return run("plugin", "install", source.toString(), "--url", host.url(), "--data", data.toString());
    }

    private static String run(String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        Cabinet.commandLine().setOut(writer).setErr(writer).execute(arguments);
        return output.toString();
    }
}
