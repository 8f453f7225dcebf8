package cabinet.server.modding;

import cabinet.server.plugin.PluginPacker;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds a Java game. */
record MavenBuild(Path path) {
    static final String OUTPUT = "target";

    /** Returns the jar or zip. */
    Path run() throws IOException {
        // The build is over before the optimising compiler could pay for itself.
        new BuildTool("Maven", "mvn", Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1"), MavenBuild::errorsIn)
                .run(path, "-B", "-q", "-Dmaven.test.skip", "package");
        return newestProduct();
    }

    /** Shading and assembling come after the plain jar. A zip may also be some other bundle, so it is looked into. */
    private Path newestProduct() throws IOException {
        Path target = path.resolve(OUTPUT);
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

    /** What Maven says before it repeats itself and turns to general advice. */
    private static String errorsIn(String output) {
        return output.replaceAll("\\[ERROR] ?", "")
                .strip()
                .replaceFirst("(?s)(\nFailed to execute goal|-> \\[Help 1]).*", "");
    }
}
