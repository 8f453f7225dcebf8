package cabinet.script;

import static org.junit.jupiter.api.Assumptions.abort;

import cabinet.script.runner.RunnerLimits;
import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs every test of a subclass once on Node and once in the built-in interpreter. */
@ParameterizedClass
@EnumSource(ScriptSettings.RunsOn.class)
abstract class OnBothEngines {
    /** Shared, so that a runner is started only once. */
    private static final Map<ScriptSettings.RunsOn, ScriptGames> SHARED = new ConcurrentHashMap<>();

    @Parameter
    ScriptSettings.RunsOn engine;

    @TempDir
    Path folder;

    ScriptGames games;

    @BeforeEach
    void findEngine() {
        games = SHARED.computeIfAbsent(
                engine, it -> new ScriptGames(new ScriptSettings(it, RunnerLimits.DEFAULT, null)));
        try {
            games.engine();
        } catch (IllegalArgumentException missing) {
            if ("true".equals(System.getenv("CI"))) throw missing;
            System.err.println("Skipping a test: " + missing.getMessage());
            abort(missing.getMessage());
        }
    }

    /** A plugin whose define has this body, starting on line 2 of game.js. */
    TestMatch defining(String body) {
        writeGame(body);
        return open(folder, 1);
    }

    void writeGame(String body) {
        write(folder.resolve("plugin.properties"), "plugin.id=test\nplugin.version=1.0.0\n");
        write(
                folder.resolve("game.js"),
                "import * as c from 'cabinet'; export default function define(rules) {"
                        + " rules.named('test', 'Test').players(1, 8);\n" + body + "\n}");
    }

    TestMatch open(Path root, long seed) {
        return TestMatch.of(games.load(root).get(0), root, seed);
    }

    static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
