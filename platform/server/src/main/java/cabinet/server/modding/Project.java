package cabinet.server.modding;

import cabinet.engine.PluginPaths;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.storage.JarResources;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOFunction;

/** What a modder works on: a folder of scripts, an npm or Maven project, or a file that their own build makes. */
public record Project(Path path, Builder builder) {
    /** What makes the plugin of the project's sources. */
    public enum Builder {
        NONE,
        NPM,
        MAVEN
    }

    public static Project at(Path path) throws IOException {
        if (!Files.exists(path)) throw new IOException(path + " does not exist");
        Path real = path.toRealPath();
        if (!Files.isDirectory(real)) return new Project(real, Builder.NONE);
        // PF4J's own projects keep plugin.properties beside their build file.
        boolean ready = has(real, "plugin.properties", JarFile.MANIFEST_NAME, "classes/" + JarFile.MANIFEST_NAME);
        if (ready && (has(real, "game.js") || !has(real, "src/main"))) return new Project(real, Builder.NONE);
        if (has(real, "pom.xml")) return new Project(real, Builder.MAVEN);
        if (has(real, "build.gradle", "build.gradle.kts", "build.sbt")) {
            throw new IOException(path + " is not built by Maven; build it yourself, and name the jar that comes out");
        }
        if (ready) return new Project(real, Builder.NONE);
        if (has(real, "package.json")) return new Project(real, Builder.NPM);
        throw new IOException(
                path + " has no plugin.properties, package.json or pom.xml; make a game with: cabinet new DIR");
    }

    /** The same, or else the bundled game with this ID, unpacked into the scratch folder. */
    static Project named(Path source, Path scratch) throws IOException {
        if (Files.exists(source)) return at(source);
        JarResources own = new JarResources();
        List<String> ids = new ArrayList<>();
        for (String file : own.list("bundled")) {
            ids.add(FilenameUtils.getBaseName(file));
            if (ids.contains(source.toString()))
                return at(Files.write(
                        scratch.resolve(file), own.read("bundled/" + file).orElseThrow()));
        }
        throw new IOException(source + " is no file or folder, nor one of the bundled " + String.join(", ", ids));
    }

    /** Builds it if need be, and hands over the file or folder to load. A refusal then names that. */
    public <T> T withBuild(IOFunction<Path, T> use) throws IOException {
        Path built = switch (builder) {
            case NONE -> path;
            case NPM -> new NpmBuild(path).run();
            case MAVEN -> new MavenBuild(path).run();
        };
        try {
            return use.apply(built);
        } catch (PluginRefusal refusal) {
            throw refusal.about(built);
        }
    }

    /** The folder that a build writes to; without one, the project itself. */
    Path output() {
        return switch (builder) {
            case NONE -> path;
            case NPM -> path.resolve(NpmBuild.OUTPUT);
            case MAVEN -> path.resolve(MavenBuild.OUTPUT);
        };
    }

    /** Changes whenever a source is saved, added or removed. */
    Set<String> fingerprint() throws IOException {
        Set<String> files = new HashSet<>();
        Files.walkFileTree(path, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes is) {
                return isSource(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes is) {
                if (isSource(file)) files.add(file + " " + is.size() + " " + is.lastModifiedTime());
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    private boolean isSource(Path file) {
        String name = path.relativize(file).toString();
        return !PluginPaths.isStray(name) && (builder == Builder.NONE || !file.equals(output()));
    }

    private static boolean has(Path folder, String... anyOf) {
        return Stream.of(anyOf).map(folder::resolve).anyMatch(Files::exists);
    }
}
