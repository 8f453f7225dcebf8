package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginPaths;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.storage.JarResources;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOFunction;

/** What a modder works on: a folder of scripts, a Maven project, or a file that their own build makes. */
public record Project(Path path, boolean maven) {
    private static final int MAX_ERROR_LINES = 20;

    public static Project at(Path path) throws IOException {
        if (!Files.exists(path)) throw new IOException(path + " does not exist");
        Path real = path.toRealPath();
        if (!Files.isDirectory(real)) return new Project(real, false);
        // PF4J's own projects keep plugin.properties beside their build file.
        boolean ready = has(real, "plugin.properties", JarFile.MANIFEST_NAME, "classes/" + JarFile.MANIFEST_NAME);
        if (ready && (has(real, "game.js") || !has(real, "src/main"))) return new Project(real, false);
        if (has(real, "pom.xml")) return new Project(real, true);
        if (has(real, "build.gradle", "build.gradle.kts", "build.sbt")) {
            throw new IOException(path + " is not built by Maven; build it yourself, and name the jar that comes out");
        }
        if (ready) return new Project(real, false);
        throw new IOException(path + " has neither plugin.properties nor pom.xml; make a game with: cabinet new DIR");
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
        Path built = maven ? runMaven() : path;
        try {
            return use.apply(built);
        } catch (PluginRefusal refusal) {
            throw refusal.about(built);
        }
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
        return !PluginPaths.isStray(name) && !(maven && name.equals("target"));
    }

    private Path runMaven() throws IOException {
        String mvn = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
        ProcessBuilder command = new ProcessBuilder(mvn, "-B", "-q", "-Dmaven.test.skip", "package")
                .directory(path.toFile())
                .redirectErrorStream(true);
        // The build is over before the optimising compiler could pay for itself.
        command.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        Process build;
        try {
            build = command.start();
        } catch (IOException e) {
            throw new IOException("a Java game is built by Maven; install it, and put " + mvn + " on the PATH", e);
        }
        String output = new String(build.getInputStream().readAllBytes(), UTF_8);
        if (build.onExit().join().exitValue() != 0) throw new IOException("the build failed:\n" + errorsIn(output));
        return newestProduct();
    }

    /** Shading and assembling come after the plain jar. A zip may also be some other bundle, so it is looked into. */
    private Path newestProduct() throws IOException {
        Path target = path.resolve("target");
        List<Path> products = new ArrayList<>();
        for (File file : Objects.requireNonNullElse(target.toFile().listFiles(), new File[0])) {
            String name = file.getName();
            if (!name.matches("(?!original-).*(?<!-sources|-javadoc|-tests|-src|-project)\\.(jar|zip)")) continue;
            if (name.endsWith(".jar") || PluginPacker.isPlugin(file.toPath())) products.add(file.toPath());
        }
        return products.stream()
                .max(Comparator.comparingLong(file -> file.toFile().lastModified()))
                .orElseThrow(() -> new IOException(
                        "mvn package left no jar in " + target + "; if the project has modules, name the game's"));
    }

    private static boolean has(Path folder, String... anyOf) {
        return Stream.of(anyOf).map(folder::resolve).anyMatch(Files::exists);
    }

    /** What Maven says before it repeats itself and turns to general advice. */
    private String errorsIn(String output) {
        String errors = output.replaceAll("\u001B\\[[0-9;]*m|\\[ERROR] ?", "").replace(path + File.separator, "");
        return errors.strip()
                .replaceFirst("(?s)(\nFailed to execute goal|-> \\[Help 1]).*", "")
                .lines()
                .limit(MAX_ERROR_LINES)
                .collect(Collectors.joining("\n"));
    }
}
