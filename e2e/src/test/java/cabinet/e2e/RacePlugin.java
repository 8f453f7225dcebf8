package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import cabinet.e2e.race.Race;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs {@link Race} as a plugin. */
final class RacePlugin {
    private RacePlugin() {}

    /** Starts a host, and returns once it offers both race games. */
    static RunningHost startHost(Path folder, String... options) throws IOException {
        writeTo(Files.createDirectories(folder.resolve("data/plugins")), "1.0.0");
        RunningHost host = RunningHost.start(folder, options);
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() ->
                            host.get("/api/game-types").findValuesAsText("id").containsAll(List.of("race", "probe")));
        } catch (RuntimeException e) {
            host.close();
            throw e;
        }
        return host;
    }

    static Path writeTo(Path folder, String version) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Plugin-Id", "race");
        manifest.getMainAttributes().putValue("Plugin-Version", version);
        Path file = folder.resolve("race.jar");
        try (var jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            var extensions = new StringBuilder();
            for (Class<?> type : List.of(Race.class, Race.Probed.class)) {
                String path = type.getName().replace('.', '/') + ".class";
                copy(path, path, jar);
                extensions.append(type.getName()).append('\n');
            }
            for (String path : List.of("view/probe.js", "view/dot.svg")) copy("race/" + path, path, jar);
            jar.putNextEntry(new JarEntry("META-INF/extensions.idx"));
            jar.write(extensions.toString().getBytes(UTF_8));
        }
        return file;
    }

    private static void copy(String resource, String path, JarOutputStream jar) throws IOException {
        jar.putNextEntry(new JarEntry(path));
        try (InputStream in = RacePlugin.class.getResourceAsStream("/" + resource)) {
            in.transferTo(jar);
        }
    }
}
