package cabinet.server.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.api.GameType;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;

/** A plugin's files, to be zipped or laid out in a folder. Java is compiled with javac and PF4J's processor. */
public final class TestPlugin {
    /** A script game that ends after three ticks. */
    public static final String SCRIPT = """
            export default function define(rules) {
              rules.named("%s", "Café").players(1, 2).view("view/main.js");
              rules.onStart((world) => world.after(3, () => world.end()));
            }
            """;

    private static final String GAME = """
            package sample;
            import cabinet.api.*;
            import java.time.Duration;
            @org.pf4j.Extension
            public class Game implements GameType {
                public void define(Rules rules) {
                    String id = new String(rules.file("id.txt"));
                    rules.named(id, id).players(1, 1).ticksPerSecond(60).view("view/main.js");
                    rules.onCommand(Command.of("end", Codec.bool()), (world, player, value) -> world.end());
                    %s
                }
                %s
            }
            """;

    private static final Map<List<String>, Map<String, byte[]>> COMPILED = new ConcurrentHashMap<>();

    public final Map<String, byte[]> files = new LinkedHashMap<>();

    /** A jar of one game for one player, which has the plugin's ID and ends on the command "end". */
    public static TestPlugin java(String id, String version) {
        return java(id, version, "", "");
    }

    /** The same with more rules, more members of its class, and further source files. */
    public static TestPlugin java(String id, String version, String rules, String members, String... sources) {
        TestPlugin plugin = new TestPlugin()
                .with(
                        "META-INF/MANIFEST.MF",
                        "Manifest-Version: 1.0\nPlugin-Id: %s\nPlugin-Version: %s\n".formatted(id, version))
                .with("id.txt", id)
                .with("view/main.js", "// " + version + "\nexport default () => [];");
        List<String> all = Stream.concat(Stream.of(GAME.formatted(rules, members)), Stream.of(sources))
                .toList();
        plugin.files.putAll(COMPILED.computeIfAbsent(all, TestPlugin::compile));
        return plugin;
    }

    public static TestPlugin script(String id, String version) {
        return new TestPlugin()
                .with("plugin.properties", "plugin.id=%s\nplugin.version=%s\n".formatted(id, version))
                .with("game.js", SCRIPT.formatted(id))
                .with("view/main.js", "export default () => [];");
    }

    public TestPlugin with(String name, String text) {
        return with(name, text.getBytes(UTF_8));
    }

    public TestPlugin with(String name, byte[] bytes) {
        files.put(name, bytes);
        return this;
    }

    public TestPlugin without(String name) {
        files.keySet().removeIf(each -> each.startsWith(name));
        return this;
    }

    /** A copy with every file but the manifest in the folder. */
    public TestPlugin movedTo(String folder) {
        TestPlugin moved = new TestPlugin();
        files.forEach((name, bytes) -> moved.with(name.endsWith("MANIFEST.MF") ? name : folder + name, bytes));
        return moved;
    }

    public TestPlugin withManifest(String line) {
        return with("META-INF/MANIFEST.MF", new String(files.get("META-INF/MANIFEST.MF"), UTF_8) + line + "\n");
    }

    public byte[] zip() {
        return zip("", UTF_8);
    }

    public byte[] zip(String folder, Charset names) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes, names)) {
            for (var file : files.entrySet()) {
                ZipEntry entry = new ZipEntry(folder + file.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public Path saveIn(Path folder) throws IOException {
        return Files.write(Files.createTempFile(folder, "plugin ", ".jar"), zip());
    }

    public Path layOut(Path folder) throws IOException {
        for (var file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
        return folder;
    }

    static Path homeOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static Map<String, byte[]> compile(List<String> sources) {
        try {
            Path out = Files.createTempDirectory("classes");
            String libraries = Stream.of(GameType.class, org.pf4j.Plugin.class, org.slf4j.Logger.class)
                    .map(type -> homeOf(type).toString())
                    .collect(Collectors.joining(File.pathSeparator));
            List<String> options = List.of(
                    "-d",
                    out.toString(),
                    "-cp",
                    libraries,
                    "-processor",
                    "org.pf4j.processor.ExtensionAnnotationProcessor");
            StringWriter errors = new StringWriter();
            var units = sources.stream().map(Source::new).toList();
            if (!ToolProvider.getSystemJavaCompiler()
                    .getTask(errors, null, null, options, null, units)
                    .call()) {
                throw new AssertionError(errors);
            }
            Map<String, byte[]> classes = new LinkedHashMap<>();
            try (Stream<Path> found = Files.walk(out)) {
                for (Path file : found.filter(Files::isRegularFile).sorted().toList()) {
                    classes.put(out.relativize(file).toString().replace('\\', '/'), Files.readAllBytes(file));
                }
            }
            PathUtils.deleteDirectory(out);
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String text;

        Source(String text) {
            super(
                    URI.create("source:///" + text.replaceFirst("(?s).*?public class (\\w+).*", "$1") + ".java"),
                    Kind.SOURCE);
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }
}
