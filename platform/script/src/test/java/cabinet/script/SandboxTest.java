package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    void aModuleOfNodeIsRefusedByName() {
        Plugins.write(folder.resolve("plugin.properties"), "");
        Plugins.write(folder.resolve("game.js"), "import fs from 'node:fs';");
        assertThatThrownBy(() -> Plugins.open(folder, 1))
                .hasMessage("game.js cannot import node:fs; a script imports only its plugin's own modules");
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
    @CsvSource(delimiter = '|', textBlock = """
            while (true) {}                                            | ran for over 2 s
            const all = []; for (;;) all.push(new Uint8Array(1000000)); | allocated over
            """)
    void aRunawayEndsOnlyItsOwnMatch(String runaway, String cause) {
        try (TestMatch healthy = Plugins.defining(folder, "rules.system('s', () => {});");
                TestMatch match = Plugins.defining(folder, "rules.system('s', () => { " + runaway + " });")) {
            assertThatThrownBy(match.start()::step).hasMessageStartingWith("game.js:2: one call " + cause);
            assertThat(healthy.start().step(3).world().tick()).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;) {}",
                "for (;;) try { for (;;) {} } catch {}",
                "try { for (;;) {} } finally { for (;;) {} }"
            })
    void anotherThreadCanStopAStuckTickAndLearnItsLine(String stuck) {
        TestMatch match = Plugins.defining(
                        folder, "rules.system('s', (world) => { if (world.tick > 1) " + stuck + " });")
                .start()
                .step();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long thread = Thread.currentThread().getId();
        long looping = threads.getThreadCpuTime(thread) + Duration.ofMillis(200).toNanos();
        var stopper = CompletableFuture.runAsync(() -> {
            while (threads.getThreadCpuTime(thread) < looping) LockSupport.parkNanos(1_000_000);
            match.close();
        });
        assertThatThrownBy(() -> match.step(2)).hasMessage("game.js:2: the script was stopped");
        assertThat(Thread.interrupted()).isFalse();
        stopper.join();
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
