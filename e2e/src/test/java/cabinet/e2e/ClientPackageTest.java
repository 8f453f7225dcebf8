package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.outside.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The package as npm installs it from a host: on Node, and in the example that is made with Vite and Phaser. */
class ClientPackageTest {
    @TempDir
    Path folder;

    @Test
    void itDoesAllThatItPromisesOnNode() throws Exception {
        RunningHost host = RunningHost.start(folder, "--sign-in-claim", "level");
        try {
            Miner.install(Miner.PLUGIN, host);
            Miner.install(EmbeddingTest.CLUB, host);
            Path project = install(host, Files.createDirectories(folder.resolve("bots")));
            Process node = node(project, host, Path.of("src/test/resources/site/package-scenarios.mjs"));
            StringBuilder output = new StringBuilder();
            try (BufferedReader lines = node.inputReader(StandardCharsets.UTF_8)) {
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    output.append(line).append('\n');
                    if (!line.contains("Restart the host")) continue;
                    host.process().destroy();
                    host.process().waitFor();
                    host = RunningHost.start(folder, "--port", Integer.toString(host.port()));
                }
            }
            assertThat(node.waitFor()).as("%s", output).isZero();
            assertThat(output).contains("Restart the host");
        } finally {
            host.close();
        }
    }

    @Test
    void thePhaserPageAndTheBotPlayAgainstSomebodyFromTheLobby() throws Exception {
        Path project = folder.resolve("examples/phaser");
        try (Site site = new Site(project.resolve("dist"));
                RunningHost host = RunningHost.start(folder, "--allow-origin", site.origin());
                Browser fan = new Browser();
                Browser ada = new Browser().phone()) {
            build(project, host);
            Process bot = node(project, host, Path.of("../examples/bot.mjs"));
            ada.open(host.url()).quickPlay("snowfort", "Ada");
            fan.open(site.origin() + "/index.html").awaitText("#status", "Red 0");
            fan.until(
                    "both to be there",
                    () -> fan.isTrue(
                            "['Ada', 'Robin'].every((name) => match.world.players.some((p) => p.get('player').name === name))"));

            fan.driver().executeScript("""
const frame = match.frame.bind(match);
window.lead = 0;
match.frame = (systems) => frame([...systems, ({ me }) => {
  lead = Math.max(lead, Math.abs(me.shown('at').y - me.get('at').y));
}]);
window.start = match.world.me.get('at').y;""");
            fan.actions().keyDown(Keys.ARROW_UP).perform();
            fan.until("a predicted walk", () -> fan.isTrue("match.world.me.get('at').y < start - 50 && lead > 0"));
            fan.actions().keyUp(Keys.ARROW_UP).perform();
            fan.screenshot("phaser");

            Object seat = fan.driver().executeScript("return match.admission.userId");
            fan.phone().driver().navigate().refresh();
            fan.awaitText("#status", "Red");
            assertThat(fan.driver().executeScript("return match.admission.userId"))
                    .isEqualTo(seat);
            fan.find("canvas");
            fan.screenshot("phaser-phone");
            assertThat(fan.consoleErrors()).noneMatch(line -> line.contains("Uncaught"));

            host.post(
                    "/api/admin/matches/" + fan.driver().executeScript("return match.admission.matchId") + "/stop",
                    Map.of(),
                    TwoNodes.AS_ADMIN);
            fan.awaitText("#status", "Reload to play again");
            assertThat(new String(bot.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .contains("The match is stopped");

            fan.open(site.origin().replace("localhost", Browser.LAN_NAME) + "/index.html")
                    .awaitText("#status", "--allow-origin http://" + Browser.LAN_NAME);
        }
    }

    /** As its README says. A misspelt name must then fail to compile. */
    private void build(Path project, RunningHost host) throws IOException, InterruptedException {
        for (String part : List.of("examples/phaser/src", "plugins/snowfort/view"))
            FileUtils.copyDirectory(
                    Path.of("..", part).toFile(), folder.resolve(part).toFile());
        for (String name : List.of("package.json", "tsconfig.json", "index.html"))
            Files.copy(Path.of("../examples/phaser", name), project.resolve(name));
        install(host, project);
        Files.writeString(
                project.resolve("src/snowfort.d.ts"),
                host.send("GET", "/api/game-types/snowfort/types.d.ts", null).body());
        Files.writeString(project.resolve(".env"), "VITE_CABINET_URL=" + host.url());
        Npm npm = new Npm(project);
        npm.succeeds("run", "build");

        Files.writeString(project.resolve("src/wrong.ts"), """
import type { Match } from "cabinet-client";
declare const match: Match;
match.hold("walk", "north");
match.onEvent("flagged", ({ was }) => was === "stolen");
match.onAdd("flags", () => {});
""");
        assertThat(npm.run("run", "build").output()).contains("wrong.ts(3,", "wrong.ts(4,", "wrong.ts(5,");
    }

    private static Path install(RunningHost host, Path project) throws IOException, InterruptedException {
        new Npm(project).install("--prefix", ".", "--noproxy", "127.0.0.1", host.url() + "/client/cabinet-client.tgz");
        return project;
    }

    /** It is ended if it has not finished in far more time than it needs. */
    private static Process node(Path project, RunningHost host, Path script) throws IOException {
        Path copy = Files.copy(script, project.resolve(script.getFileName().toString()));
        var command = new ProcessBuilder(Programs.find("node").toString(), copy.toString(), host.url())
                .redirectErrorStream(true);
        command.environment()
                .putAll(Map.of(
                        "HOST", host.url(), "SIGN_IN_SECRET", Jar.SIGN_IN_SECRET, "ADMIN_TOKEN", Jar.ADMIN_TOKEN));
        Process node = command.start();
        CompletableFuture.delayedExecutor(150, TimeUnit.SECONDS).execute(node.toHandle()::destroy);
        return node;
    }
}
