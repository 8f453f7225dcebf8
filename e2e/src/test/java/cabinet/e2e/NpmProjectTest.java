package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.json.Json;
import cabinet.server.outside.Daemon;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a JavaScript developer does with a project from {@code cabinet new}, outside this repository. */
class NpmProjectTest {
    private static final Path LIBRARIES = Path.of("src/test/resources/libraries");

    @TempDir
    Path folder;

    @Test
    void theTutorialsGamePassesItsTestsAndItsTypesComeFromItsCodecs() throws Exception {
        Npm npm = make("js");
        Tutorial.follow("tutorial-js.md", npm.project(), "game.js");
        npm.succeeds("test");

        Tutorial.replace(
                npm.project().resolve("game.js"),
                "p.score += 1;",
                "p.scroe = 1;\nworld.emit('nothing', 1);\nworld.it.at = { x: '1', y: 1 };");
        Tutorial.replace(
                npm.project().resolve("view/main.js"),
                "sdk.hold(\"steer\", { x, y });",
                "sdk.hold('steer', { x });\nworld.me?.get('att');");
        assertThat(npm.run("test").output().lines().filter(line -> line.contains("error TS")))
                .satisfiesExactly(
                        line -> assertThat(line).startsWith("game.js").contains("scroe"),
                        line -> assertThat(line).startsWith("game.js").contains("nothing"),
                        line -> assertThat(line)
                                .startsWith("game.js")
                                .contains("'string' is not assignable to type 'number'"),
                        line -> assertThat(line).startsWith("view/main.js").contains("{ x: number; }"),
                        line -> assertThat(line).startsWith("view/main.js").contains("att"));
    }

    @Test
    void savedDataHasTypesAndATestCanArrangeIt() throws Exception {
        Npm npm = make("js");
        Files.writeString(
                npm.project().resolve("codecs.js"),
                "export const saves = { coins: range(0, 99) };\n",
                StandardOpenOption.APPEND);
        Files.writeString(npm.project().resolve("test/saved.test.js"), """
            import assert from "node:assert/strict";
            import { TestMatch } from "cabinet/testing";
            import { saves } from "../codecs.js";

            const match = TestMatch.of((rules) => {
              rules.saves("coins", saves.coins, 0).onJoin((world, p) => (p.saved.coins += world.isPrivate ? 1 : 9));
            });
            const ada = match.withSaved("Ada", { coins: 40 }).inPrivateRoom().join("Ada");
            match.start();
            assert.deepEqual([ada.player.saved.coins, ada.player.identity], [41, "Ada"]);
            // @ts-expect-error
            assert.throws(() => ada.player.saved.conis, /no saved field "conis"/);
            // @ts-expect-error
            assert.throws(() => (ada.player.saved.coins = "1"), /takes a number/);
            """);

        npm.succeeds("test");
    }

    @Test
    void librariesRunUnpatchedInTheRulesOnBothEnginesAndInAView() throws Exception {
        Npm npm = make(
                "ts",
                "matter-js@0.20.0",
                "planck@1.5.0",
                "chess.js@1.4.0",
                "rot-js@2.2.1",
                "phaser@4.3.0",
                "pixi.js@8.23.0",
                "three@0.188.0");
        Path project = npm.project();
        npm.succeeds("test");
        Files.copy(LIBRARIES.resolve("game.js"), project.resolve("src/game.ts"), StandardCopyOption.REPLACE_EXISTING);
        Files.copy(
                LIBRARIES.resolve("view.js"), project.resolve("src/view/main.ts"), StandardCopyOption.REPLACE_EXISTING);

        for (String engine : List.of("node", "builtin")) {
            Jar.Run run = Jar.run("simulate", project.toString(), "--matches", "1", "--scripts", engine, "--json");
            assertThat(run.exitCode()).as(run.output()).isZero();
            JsonNode statistics = Json.MAPPER.readTree(run.output()).at("/standings/0/statistics");
            assertThat(statistics.valueStream().map(JsonNode::asInt))
                    .as(engine)
                    .hasSize(4)
                    .allMatch(value -> value > 0);
        }
        try (Browser browser = new Browser();
                RunningHost host = RunningHost.dev(folder, project)) {
            browser.open(host.url() + "/dev");
            browser.until(
                    "each library to draw",
                    () -> "phaser,pixi,three"
                            .equals(DevPageTest.inView(browser, 0, "return globalThis.drew?.toSorted().join()")));
            browser.screenshot("dev-libraries");
        }
    }

    @Test
    void errorsFollowSourceMapsLogsShowAndADebuggerMayHoldTheMatch() throws Exception {
        Path project = make("ts").project();
        Path rules = project.resolve("src/game.ts");
        Tutorial.replace(rules, "  rules.bots(bot);", """
        rules.bots(bot).onCommand("halt", {}, () => { debugger; console.warn(new Map([["<b>on", 1]])); });
        rules.onCommand("oops", {}, (world) => world.socre);""");
        int port = Daemon.freePort();
        try (Browser browser = new Browser();
                RunningHost host = RunningHost.dev(folder, project, "--inspect", "--inspect-port", "" + port)) {
            browser.open(host.url() + "/dev");
            browser.until(
                    "play",
                    () -> Boolean.TRUE.equals(
                            DevPageTest.inView(browser, 0, "return globalThis.cabinet?.world.phase === 'running'")));
            Debugger debugger = new Debugger(port);
            debugger.send("Debugger.enable");
            await().until(() -> debugger.hasHeard(project.toRealPath().toUri() + "dist/game.js"));
            assertThat(debugger.hasHeard("AuxData\":{\"isDefault\":false"))
                    .as("a script that Chrome would hide")
                    .isFalse();

            DevPageTest.inView(browser, 0, "cabinet.command('halt', {})");
            await().until(() -> debugger.hasHeard("Debugger.paused"));
            await().during(Duration.ofSeconds(6))
                    .atMost(Duration.ofSeconds(20))
                    .until(() -> browser.texts("figcaption").get(0).endsWith(" ms"));
            debugger.send("Debugger.resume");

            browser.awaitText(".log .warn", "Map(1) { \"<b>on\" => 1 }");
            await().untilAsserted(() -> assertThat(host.output()).containsPattern("WARN +\\[match [\\w-]{36}] Map"));
            browser.screenshot("dev-log");
            DevPageTest.inView(browser, 0, "cabinet.command('oops', {})");
            browser.awaitText("pre", "src/game.ts:" + lineOf("socre", rules) + ": there is no component or member");

            Path view = project.resolve("src/view/main.ts");
            Tutorial.replace(view, "context.restore();", "sdk.scren.width;");
            browser.awaitText("pre", "(src/view/main.ts:" + lineOf("scren", view) + ")");
            browser.phone().screenshot("dev-log-phone");
        }
    }

    private Npm make(String language, String... packages) throws IOException, InterruptedException {
        Npm npm = new Npm(folder.resolve("my games/tag"));
        assertThat(Jar.run("new", npm.project().toString(), "--lang", language).exitCode())
                .isZero();
        npm.install(packages);
        return npm;
    }

    private static long lineOf(String text, Path file) throws IOException {
        return Files.readAllLines(file).stream()
                        .takeWhile(line -> !line.contains(text))
                        .count()
                + 1;
    }
}
