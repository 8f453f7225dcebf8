package cabinet.server.modding;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder that goes when it is closed, or at Ctrl-C. */
public final class TemporaryFolder implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("cabinet-");

    public TemporaryFolder() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
