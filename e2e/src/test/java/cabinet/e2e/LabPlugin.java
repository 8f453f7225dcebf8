package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import cabinet.server.plugin.PluginPacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The game in resources/lab, whose view has several files and tries what a frame allows. */
final class LabPlugin {
    static final Path FOLDER = Path.of("src/test/resources/lab");

    private LabPlugin() {}

    /** Starts a host, and returns once it offers the game. */
    static RunningHost startHost(Path folder) throws IOException {
        PluginPacker.pack(
                FOLDER, Files.createDirectories(folder.resolve("data/plugins")).resolve("lab.zip"));
        RunningHost host = RunningHost.start(folder);
        try {
            await().atMost(Duration.ofMinutes(1)).until(() -> host.output().contains("Installed lab"));
        } catch (RuntimeException e) {
            host.close();
            throw e;
        }
        return host;
    }
}
