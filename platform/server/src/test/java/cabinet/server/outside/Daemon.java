package cabinet.server.outside;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** A real server on a free loopback port, with a folder of its own. It can be stopped and started again. */
public abstract class Daemon implements AutoCloseable {
    /** With characters that a URL must encode, and easy to find in a log. */
    public static final String PASSWORD = "hunter2@/";

    static final String ENCODED_PASSWORD = "hunter2%40%2F";

    final Path folder = Files.createTempDirectory("cabinet-test-server");
    final int port = freePort();
    Process process;

    Daemon() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public static int freePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    abstract List<String> command();

    /** Throws until the server answers. */
    abstract void greet() throws Exception;

    public void start() throws IOException {
        process = spawn(command());
        await().atMost(Duration.ofMinutes(1))
                .failFast(() -> {
                    if (!process.isAlive()) throw new AssertionError(Files.readString(folder.resolve("log")));
                })
                .ignoreExceptions()
                .untilAsserted(this::greet);
    }

    public void stop() throws IOException {
        process.destroy();
        process.onExit().join();
    }

    @Override
    public synchronized void close() {
        try {
            if (process != null && process.isAlive()) stop();
            if (Files.exists(folder)) PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Process spawn(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(folder.resolve("log").toFile()))
                .start();
    }
}
