package cabinet.server.outside;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Finds the outside programs that tests need. */
public final class Programs {
    private Programs() {}

    /** The program's path. Without it the test is skipped, or in CI fails. */
    public static Path find(String name, Path... alsoIn) {
        return Stream.concat(
                        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of),
                        Stream.concat(Stream.of(Path.of("/usr/sbin")), Arrays.stream(alsoIn)))
                .flatMap(folder -> Stream.of(folder.resolve(name), folder.resolve(name + ".exe")))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> {
                    String missing = name + " is not installed";
                    if ("true".equals(System.getenv("CI"))) throw new AssertionError(missing);
                    System.err.println("Skipping a test: " + missing);
                    return abort(missing);
                });
    }
}
