package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @TempDir
    Path folder;

    @Test
    void nothingOfTheHostIsInReach() {
        assertThatThrownBy(() -> Plugins.defining(folder, """
                        const names = ["Java", "Packages", "java", "Polyglot", "Graal", "load", "loadWithNewGlobal", "read",
                          "print", "quit", "fetch", "require", "Intl", "performance", "Temporal", "WeakRef", "Worker",
                          "setTimeout", "cabinetHost"];
                        let caught;
                        try { rules.nothing; } catch (e) { caught = e; }
                        const leaks = [c.bool().getClass, c.bool().codec, caught.getClass].filter(Boolean);
                        throw new Error(`[${names.filter((name) => name in globalThis)}${leaks}]`);""")).hasMessageEndingWith("Error: []");
    }

    @Test
    void aScriptImportsNothingOutsideItsPlugin() {
        Path outside = folder.resolve("outside.js");
        Path plugin = folder.resolve("plugin");
        Plugins.write(outside, "throw new Error('it ran');");
        Plugins.write(plugin.resolve("plugin.properties"), "");
        for (String path : new String[] {
            "../outside.js", outside.toString(), outside.toUri().toString()
        }) {
            Plugins.write(plugin.resolve("game.js"), "import '" + path + "';");
            assertThatThrownBy(() -> Plugins.open(plugin, 1))
                    .isInstanceOf(ScriptException.class)
                    .hasMessageContaining("outside.js")
                    .hasMessageNotContaining("it ran");
        }
    }

    @Test
    void matchesShareNoState() {
        String body = "globalThis.n = (globalThis.n ?? 0) + 1; c.Grid.n = (c.Grid.n ?? 0) + 1;"
                + " rules.statistic('n', () => n + c.Grid.n);";
        try (TestMatch first = Plugins.defining(folder, body);
                TestMatch second = Plugins.open(folder, 1)) {
            for (TestMatch match : new TestMatch[] {first, second}) {
                match.join("Ada");
                assertThat(match.start().standings().get(0).statistics()).containsEntry("n", 2);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"while (true) {}", "const all = []; for (;;) all.push(new Array(1000).fill(1));"})
    void aRunawayEndsOnlyItsOwnMatch(String runaway) {
        try (TestMatch healthy = Plugins.defining(folder, "rules.system('s', () => {});");
                TestMatch match = Plugins.defining(folder, "rules.system('s', () => { " + runaway + " });")) {
            assertThatThrownBy(match.start()::step).hasMessageStartingWith("game.js:2: one call");
            assertThat(healthy.start().step(3).world().tick()).isEqualTo(3);
        }
    }

    @Test
    void anotherThreadCanStopAStuckTick() {
        TestMatch match = Plugins.defining(folder, "rules.system('s', () => { while (true) {} });")
                .start();
        CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS).execute(match::close);
        assertThatThrownBy(match::step).hasMessageContaining("the script was stopped");
    }

    @Test
    void aFaultInAnAsyncCallbackIsNotSwallowed() {
        try (TestMatch match =
                Plugins.defining(folder, "rules.system('s', async () => { throw new Error('late'); });")) {
            assertThatThrownBy(match.start()::step).hasMessageContaining("late");
        }
    }

    @Test
    void aZipWithMarksCarriageReturnsAndAccentsLoads() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("my game.zip"), Map.of("create", true))) {
            Path root = zip.getPath("/");
            Plugins.write(root.resolve("plugin.properties"), "\uFEFFplugin.script = mon jeu.js \r\nplugin.id=x\r\n");
            Plugins.write(
                    root.resolve("mon jeu.js"), "\uFEFFexport { default } from './lib/r\u00e8gles du jeu.js';\r\n");
            Plugins.write(root.resolve("map.txt"), "\uFEFFé\r\nb");
            Plugins.write(
                    root.resolve("lib/re\u0300gles du jeu.js"),
                    "\uFEFFexport default (rules) => {\r\n\r\n throw new Error(rules.text('map.txt') + rules.file('map.txt')[0]);\r\n}");
            assertThatThrownBy(() -> Plugins.open(root, 1)).hasMessage("lib/règles du jeu.js:3: Error: é\nb239");
        }
    }

    @Test
    void aMissingOrUnreadableModuleIsNamed() throws IOException {
        Plugins.write(folder.resolve("plugin.properties"), "");
        assertThatThrownBy(() -> Plugins.open(folder, 1)).hasMessageContaining("the plugin has no game.js");
        Files.writeString(folder.resolve("game.js"), "export default () => {}", UTF_16);
        assertThatThrownBy(() -> Plugins.open(folder, 1)).hasMessageContaining("game.js is not UTF-8");
        Plugins.write(folder.resolve("game.js"), "export const x = 1;");
        assertThatThrownBy(() -> Plugins.open(folder, 1)).hasMessageContaining("game.js must have: export default");
    }
}
