package cabinet.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.engine.PluginPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A copy of everything that a plugin's scripts may import, and of their source maps, by paths such as {@code lib/maze.js}.
 *
 * @param id tells this copy from any other
 * @param entries the modules that each define a game type
 * @param names of all the plugin's files
 */
record Modules(String id, List<String> entries, Map<String, byte[]> files, Set<String> names) {
    /** What scripts import the API as. */
    static final String LIBRARY = "cabinet";

    /** Where a runner finds the runtime. No plugin has a hidden folder. */
    private static final String RUNTIME = ".cabinet/";

    static Modules read(Path root) {
        try (Stream<Path> found = Files.find(root, Integer.MAX_VALUE, (path, is) -> is.isRegularFile())) {
            Map<String, byte[]> files = new HashMap<>();
            Set<String> names = new HashSet<>();
            for (Path file : found.toList()) {
                String name = PluginPaths.canonical(root.relativize(file).toString());
                if (PluginPaths.isStray(name)) continue;
                names.add(name);
                if (isScript(name) || isJson(name) || name.endsWith(".map")) files.put(name, Files.readAllBytes(file));
            }
            List<String> entries = entries(root.resolve("plugin.properties"));
            for (String entry : entries) {
                if (!files.containsKey(entry)) {
                    throw new ScriptException("the plugin has no " + entry + "; add it, or name the game's module as "
                            + "plugin.script in plugin.properties");
                }
            }
            return new Modules(UUID.randomUUID().toString(), entries, Map.copyOf(files), Set.copyOf(names));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isScript(String path) {
        return path.matches("(?s).*\\.m?js");
    }

    /** With Tiled's maps, tile sets and templates, and LDtk's projects. */
    static boolean isJson(String path) {
        return path.matches("(?s).*\\.(json|tmj|tsj|tj|ldtk)");
    }

    boolean has(String path) {
        return files.containsKey(path);
    }

    /** What a runner is given for a path: a module of the plugin's, or of the runtime's. */
    String source(String path) {
        String name = PluginPaths.canonical(path);
        if (name.equals(LIBRARY)) return "export * from \"/" + RUNTIME + "index.js\";";
        Optional<String> found =
                name.matches("\\.cabinet/[a-z/-]+\\.js") ? runtime(name.substring(RUNTIME.length())) : text(name);
        return found.orElseThrow(() -> new ScriptException("the plugin has no module " + name));
    }

    Optional<String> text(String path) {
        byte[] bytes = files.get(path);
        if (bytes == null) return Optional.empty();
        try {
            return Optional.of(withoutMark(
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString()));
        } catch (CharacterCodingException e) {
            throw new ScriptException(path + " is not UTF-8; save it with that encoding");
        }
    }

    private static Optional<String> runtime(String name) {
        try (InputStream in = Modules.class.getResourceAsStream("runtime/" + name)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> entries(Path descriptor) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(withoutMark(new String(Files.readAllBytes(descriptor), UTF_8))));
        return Arrays.stream(properties.getProperty("plugin.script", "game.js").split(","))
                .map(entry -> PluginPaths.canonical(entry.strip()))
                .toList();
    }

    private static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
