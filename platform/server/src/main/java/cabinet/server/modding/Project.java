package cabinet.server.modding;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.plugin.Names;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a modder works on: a folder of scripts, a Maven project, or a file that their own build makes. */
record Project(Path path, boolean maven) {
    private static final int MAX_ERROR_LINES = 20;

    static Project at(Path path) throws IOException {
        if (!Files.exists(path)) throw new IOException(path + " does not exist");
        Path real = path.toRealPath();
        if (!Files.isDirectory(real) || Files.exists(real.resolve("plugin.properties")))
            return new Project(real, false);
        if (Files.exists(real.resolve("pom.xml"))) return new Project(real, true);
        throw new IOException(path + " has neither plugin.properties nor pom.xml; make a game with: cabinet new DIR");
    }

    /** The file or folder to load. */
    Path build() throws IOException {
        return maven ? runMaven() : path;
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
        return !Names.isStray(name) && !(maven && name.equals("target"));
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
        try (Stream<Path> built = Files.list(path.resolve("target"))) {
            return built.filter(file ->
                            file.getFileName().toString().matches("(?!original-).*(?<!-sources|-javadoc|-tests)\\.jar"))
                    .max(Comparator.comparingLong(jar -> jar.toFile().lastModified()))
                    .orElseThrow(() -> new IOException("mvn package left no jar in " + path.resolve("target")));
        }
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
