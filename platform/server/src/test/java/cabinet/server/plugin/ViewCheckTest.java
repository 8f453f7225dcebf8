package cabinet.server.plugin;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ViewCheckTest {
    private static final String VIEW = "\nexport default () => [];";

    @TempDir
    Path folder;

    private final TestPlugin plugin = TestPlugin.script("a", "1")
            .with("view/Art.js", "export const red = 1; export * from './parts/index.js'; export default 1;")
            .with("view/parts/index.js", "export * from '../Art.js'; import '../main.js'; export let wheel;")
            .with("view/parts/torn.js", "\r\n\r\nlet = ;")
            .with("view/parts/lost.js", "export { gone } from './gone.js';")
            .with("view/C# é+.mjs", "\uFEFF#!/usr/bin/env node\nexport {};")
            .with("view/level.json", "\uFEFF{\"walls\": []}")
            .with("view/torn.json", "{\n\"walls\": ,}")
            .with("view/style.css", "p {}")
            .with("view/unused.js", "not ( even JavaScript")
            .with("view/node_modules/x/index.js", "");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            const a = ;                                           | view/main.js:2: SyntaxError
            const a = /(a/;                                       | view/main.js:2: SyntaxError: Invalid regular expression
            const a = /a/gg;                                      | view/main.js:2: SyntaxError: Invalid regular expression
            let a; let a;                                         | view/main.js:2: SyntaxError
            { using a = f(); a a }                                | view/main.js:2: SyntaxError: Expected ; but found a
            import './parts/torn.js'                              | view/parts/torn.js:3: SyntaxError
            import './gone.js'                                    | view/main.js:2: it imports "./gone.js", but there is no view/gone.js
            export * from './parts/lost.js'                       | view/parts/lost.js:1: it imports "./gone.js", but there is no view/parts/gone.js
            import './art.js'                                     | capitals matter, and the file is view/Art.js
            import './Art'                                        | a browser needs the whole name, view/Art.js
            import './node_modules/x/index.js'                    | node_modules are left out
            import 'pixi.js'                                      | "pixi.js", which is no path
            import 'https://cdn.example/three.js'                 | nothing from other hosts
            import '//cdn.example/three.js'                       | nothing from other hosts
            import '../game.js'                                   | outside view/
            import './%2e%2e/game.js'                             | outside view/
            import '../../view/Art.js'                            | outside view/
            import '/view/Art.js'                                 | outside view/
            import './100%.js'                                    | write a % in a file's name as %25
            import { blue } from './Art.js'                       | which does not export blue
            import parts from './parts/index.js'                  | which has no default export
            import './style.css'                                  | no .js or .mjs file
            import a from './level.json'                          | needs with { type: "json" }
            import a from './torn.json' with { type: 'json' }     | view/torn.json:2 is not valid JSON
            import a from './Art.js' with { type: 'json' }        | must end in .json
            import { walls } from './level.json' with { type: 'json' } | only a default export
            """)
    void whatNoBrowserCouldLoadIsRefusedWithItsPlace(String line, String reason) {
        assertThatThrownBy(() -> check("\n" + line + VIEW))
                .isInstanceOf(PluginRefusal.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "import art, { red, wheel } from './Art.js'; import * as all from '../view/./parts/index.js?v=2#top';",
                "import './C%23 e\\u0301+.mjs'; export * as art from './Art.js'; export { red as 'a b' } from './Art.js';",
                "import level from './level.json' with { type: 'json' }; import css from './style.css' with { type: 'css' };",
                "import { any } from 'data:text/javascript,export let any';",
                "await import('./optional.js').catch(() => import.meta.url); for await (const a of []);",
                "class A { static #n = 1_0n; static { this.#n ??= a?.[0] ** 2; } has(o) { return #n in o; } }",
                "[/[\\p{L}--[a-z]]/v, /(?i:a)(?<n>a)|(?<n>b)/d, String.raw`\\u{ ${`${{}.a}`}`];",
                "using a = f(), b = f(); { await using c = f(); for (using d of []); for (await using e of []); }",
                "{ using a=f(); } let using = {}; using = using in using; for (using of []);"
            })
    void whatBrowsersLoadPasses(String line) {
        assertThatCode(() -> check(line + VIEW)).doesNotThrowAnyException();
    }

    @Test
    void theViewNeedsADefaultExportWhichMayBeAnothers() throws Exception {
        check("export { default } from './Art.js';");
        assertThatThrownBy(() -> check("export * from './Art.js';"))
                .hasMessageStartingWith("view/main.js has no default export");
    }

    @Test
    void aLargeBundleIsCheckedToItsEnd() {
        String bundle = "x=function(a,b){return a?b:[a,{b}]};".repeat(60_000);
        assertThatThrownBy(() -> check(bundle + VIEW + "\n}")).hasMessageStartingWith("view/main.js:3: SyntaxError");
    }

    @Test
    void whatIsTooDeepOrTooLargeToCheckIsLeftToTheBrowser() {
        plugin.with("view/huge.js", " ".repeat(17 << 20) + "}");
        assertThatCode(() -> check("import { any } from './huge.js';" + VIEW)).doesNotThrowAnyException();
        assertThatCode(() -> check("[".repeat(200_000) + "]".repeat(200_000) + VIEW))
                .doesNotThrowAnyException();
    }

    private void check(String main) throws IOException, InterruptedException {
        Path clean = folder.resolve("clean.zip");
        PluginPacker.copyClean(plugin.with("view/main.js", main).saveIn(folder), clean);
        try (PluginArchive archive = new PluginArchive(clean)) {
            ViewCheck.check(archive, List.of("view/main.js"));
        }
    }
}
