package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import cabinet.server.plugin.PluginPacker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The jar's classes, already parsed and verified, which nearly halves the start of each of the tests' many processes. */
final class ClassArchive {
    private static final Path FILE = Path.of("target/cabinet.jsa").toAbsolutePath();

    private ClassArchive() {}

    /** The option that has Java use it. The first test process to ask makes it, and the others wait. */
    static synchronized String option() {
        try (FileChannel turn =
                FileChannel.open(Path.of(FILE + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            turn.lock();
            if (FILE.toFile().lastModified() < Jar.FILE.toFile().lastModified()) make();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "-XX:SharedArchiveFile=" + FILE;
    }

    /** It has the classes of a host that starts and installs a script. */
    private static void make() throws IOException {
        Path data = Files.createTempDirectory(FILE.getParent(), "archiving");
        PluginPacker.pack(
                LabPlugin.FOLDER, Files.createDirectory(data.resolve("plugins")).resolve("lab.zip"));
        Path log = data.resolve("log");
        Process host = Jar.commandWith(
                        "-XX:ArchiveClassesAtExit=" + FILE, "serve", "--port", "0", "--data", data.toString())
                .redirectOutput(log.toFile())
                .start();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> Stream.of("Installed lab", "is ready").allMatch(Files.readString(log)::contains));
        } finally {
            host.destroy();
            host.onExit().join();
            PathUtils.deleteDirectory(data);
        }
    }
}
