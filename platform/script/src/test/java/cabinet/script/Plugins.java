package cabinet.script;

import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Script plugins for tests, on one interpreter. */
final class Plugins {
    static final ScriptGames GAMES = new ScriptGames();

    private Plugins() {}

    /** A plugin whose define has this body, starting on line 2 of game.js. */
    static TestMatch defining(Path folder, String body) {
        write(folder.resolve("plugin.properties"), "plugin.id=test\nplugin.version=1.0.0\n");
        write(
                folder.resolve("game.js"),
                "import * as c from 'cabinet'; export default function define(rules) {"
                        + " rules.named('test', 'Test').players(1, 8);\n" + body + "\n}");
        return open(folder, 1);
    }

    static TestMatch open(Path root, long seed) {
        return TestMatch.of(GAMES.load(root).get(0), root, seed);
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
