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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxTest extends OnBothEngines {
    @Test
    void nothingOfTheHostIsInReach() {
        assertThatThrownBy(() -> defining("""
                        const names = ["Java", "Packages", "java", "Polyglot", "Graal", "load", "loadWithNewGlobal", "read",
                          "print", "quit", "fetch", "require", "Intl", "process", "gc", "WebAssembly", "Temporal", "WeakRef", "Worker",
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
        write(outside, "throw new Error('it ran');");
        write(plugin.resolve("plugin.properties"), "");
        for (String path : new String[] {
            "../outside.js", outside.toString(), outside.toUri().toString()
        }) {
            write(plugin.resolve("game.js"), "import '" + path + "';");
            assertThatThrownBy(() -> open(plugin, 1))
                    .isInstanceOf(ScriptException.class)
                    .hasMessageContaining("outside.js")
                    .hasMessageNotContaining("it ran");
        }
    }

    @Test
    void aModuleOfNodeIsRefusedByName() {
        write(folder.resolve("plugin.properties"), "");
        write(folder.resolve("game.js"), "import fs from 'node:fs';");
        assertThatThrownBy(() -> open(folder, 1))
                .hasMessage("game.js:1: it imports \"node:fs\", but a script imports only its plugin's own modules");
    }

    @Test
    void matchesShareNoState() {
        String body = "globalThis.n = (globalThis.n ?? 0) + 1; c.Grid.n = (c.Grid.n ?? 0) + 1;"
                + " rules.statistic('n', () => n + c.Grid.n);";
        try (TestMatch first = defining(body);
                TestMatch second = open(folder, 1)) {
            for (TestMatch match : new TestMatch[] {first, second}) {
                match.join("Ada");
                assertThat(match.start().standings().get(0).statistics()).containsEntry("n", 2);
            }
        }
    }

    @Test
    void noObjectFromOutsideLeadsOut() {
        write(folder.resolve("broken.js"), "let x = ;");
        assertThatThrownBy(() -> defining("""
        const caught = [];
        try { rules.text("none"); } catch (e) { caught.push(e); }
        const failed = (path) => import(path).then(() => { throw new Error("loaded"); }, (e) => caught.push(e));
        Promise.all(["./none.js", "./broken.js", "node:fs"].map(failed)).then(() => {
          const all = [...caught, globalThis, console.log, rules, rules.file("game.js")];
          throw new Error(`${caught.length} ${all.every((it) => it instanceof Object || it.constructor === Object)}`);
        });""")).hasMessageEndingWith("Error: 4 true");
    }

    @Test
    void aFaultInAnAsyncCallbackIsNotSwallowed() {
        try (TestMatch match = defining("rules.system('s', async () => { throw new Error('late'); });")) {
            assertThatThrownBy(match.start()::step).hasMessageContaining("late");
        }
    }

    @Test
    void aZipWithMarksCarriageReturnsAndAccentsLoads() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("my game.zip"), Map.of("create", true))) {
            Path root = zip.getPath("/");
            write(root.resolve("plugin.properties"), "\uFEFFplugin.script = mon jeu.js \r\nplugin.id=x\r\n");
            write(root.resolve("mon jeu.js"), "\uFEFFexport { default } from './lib/r\u00e8gles du jeu.js';\r\n");
            write(root.resolve("map.txt"), "\uFEFFé\r\nb");
            write(
                    root.resolve("lib/re\u0300gles du jeu.js"),
                    "\uFEFFexport default (rules) => {\r\n\r\n throw new Error(rules.text('map.txt') + rules.file('map.txt')[0]);\r\n}");
            assertThatThrownBy(() -> open(root, 1)).hasMessage("lib/règles du jeu.js:3: Error: é\nb239");
        }
    }

    @Test
    void aMissingOrUnreadableModuleIsNamed() throws IOException {
        write(folder.resolve("plugin.properties"), "");
        assertThatThrownBy(() -> open(folder, 1)).hasMessageContaining("the plugin has no game.js");
        Files.writeString(folder.resolve("game.js"), "export default () => {}", UTF_16);
        assertThatThrownBy(() -> open(folder, 1)).hasMessageContaining("game.js is not UTF-8");
        write(folder.resolve("game.js"), "export const x = 1;");
        assertThatThrownBy(() -> open(folder, 1)).hasMessageContaining("game.js must have: export default");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        import "./node_modules/dice/index.js"                   | node_modules is left out of a plugin
        import "dice"                                           | begin a path with ./, and bundle
        import "./lib"                                          | it has lib.js, so write that name in full
        import "./Lib.js"                                       | it has lib.js
        import "./none.js"                                      | which the plugin does not have
        import { b } from "./lib.js"                            | which does not export b; it exports a
        import { rnage } from "cabinet"                         | which does not export rnage; it exports EVERYONE
        import x from "./old.js"                                | if it is CommonJS, bundle
        import x from "./level.json"                            | which needs with { type: "json" } after it
        import { x } from "./level.json" with { type: "json" }  | JSON has only a default export
        import x from "./comma.json" with { type: "json" }      | comma.json:3 is not valid JSON
        import x from "./lib.js" with { type: "json" }          | which is a script
        import x from "./town.tmx"                              | have Tiled save the map as JSON
        import x from "./words.txt"                             | read it with rules.text
        import x from "./lib.ts"                                | which must be built first
        """)
    void anImportThatFailsNamesItsLineCauseAndFix(String statement, String cause) {
        Map.of(
                        "lib.js",
                        "export const a = 1;",
                        "old.js",
                        "module.exports = 1;",
                        "level.json",
                        "{}",
                        "comma.json",
                        "{\n\"a\": 1,\n}",
                        "town.tmx",
                        "",
                        "words.txt",
                        "",
                        "lib.ts",
                        "",
                        "node_modules/dice/index.js",
                        "",
                        "plugin.properties",
                        "")
                .forEach((name, text) -> write(folder.resolve(name), text));
        write(folder.resolve("game.js"), "\n" + statement + ";\nexport default () => {};");

        assertThatThrownBy(() -> open(folder, 1))
                .hasMessageStartingWith("game.js:2: it imports")
                .hasMessageContaining(cause);
    }

    @Test
    void modulesLoadLateAndOneThatWaitsForEverIsNamed() {
        write(folder.resolve("plugin.properties"), "");
        write(
                folder.resolve("lib/late.js"),
                "import level from '../level.json' with { type: 'json' }; export const a = level.a;");
        write(folder.resolve("level.json"), "\uFEFF{\"a\": 7}");
        write(folder.resolve("game.js"), "const { a } = await import('./lib/late.js');\nthrow new Error(a);");
        assertThatThrownBy(() -> open(folder, 1)).hasMessage("game.js:2: Error: 7");

        write(folder.resolve("game.js"), "await new Promise(() => {}); export default () => {};");
        assertThatThrownBy(() -> open(folder, 1))
                .hasMessage("game.js awaits something at its top level that never comes");
    }
}
