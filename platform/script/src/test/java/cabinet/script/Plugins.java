package cabinet.script;

import cabinet.engine.PackageFiles;
import cabinet.testkit.TestMatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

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
        return new TestMatch(GAMES.load(root).get(0), files(root), seed, 0);
    }

    static PackageFiles files(Path root) {
        return path -> {
            try {
                Path file = root.resolve(path);
                return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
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
