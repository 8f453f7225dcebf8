package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A copy of everything that a plugin's scripts may import, by paths such as {@code lib/maze.js}.
 *
 * @param entries the modules that each define a game type
 * @param naming only parses paths: it is the plugin's own, which can spell every name in it
 */
record Modules(List<String> entries, Map<String, byte[]> files, FileSystem naming) {
    static Modules read(Path root) {
        try (Stream<Path> found = Files.find(root, Integer.MAX_VALUE, (path, is) -> is.isRegularFile())) {
            Map<String, byte[]> files = new HashMap<>();
            for (Path file : found.toList()) {
                String name = canonical(root.relativize(file).toString());
                if (name.matches(".*\\.(js|mjs|json)")) files.put(name, Files.readAllBytes(file));
            }
            List<String> entries = entries(root.resolve("plugin.properties"));
            for (String entry : entries) {
                if (!files.containsKey(entry)) {
                    throw new ScriptException("the plugin has no " + entry + "; add it, or name the game's module as "
                            + "plugin.script in plugin.properties");
                }
            }
            return new Modules(entries, Map.copyOf(files), root.getFileSystem());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean has(String path) {
        return files.containsKey(canonical(path));
    }

    String text(String path) {
        byte[] bytes = files.get(canonical(path));
        if (bytes == null) throw new ScriptException("the plugin has no module " + canonical(path));
        try {
            return withoutMark(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new ScriptException(canonical(path) + " is not UTF-8; save it with that encoding");
        }
    }

    /** One spelling for a path, though macOS stores an accent apart from its letter and Windows has backslashes. */
    static String canonical(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC)
                .replace('\\', '/')
                .replaceFirst("^\\.?/", "");
    }

    private static List<String> entries(Path descriptor) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(withoutMark(new String(Files.readAllBytes(descriptor), UTF_8))));
        return Arrays.stream(properties.getProperty("plugin.script", "game.js").split(","))
                .map(entry -> canonical(entry.strip()))
                .toList();
    }

    private static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
