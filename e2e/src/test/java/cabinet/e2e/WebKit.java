package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Daemon;
import cabinet.server.outside.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Starts WebKitGTK's MiniBrowser. It has no headless mode, so it gets an X server of its own. */
final class WebKit {
    private WebKit() {}

    static Engine.Running start(Path folder) throws IOException {
        String webDriver = Programs.find("WebKitWebDriver").toString();
        Process screen = new ProcessBuilder(
                        Programs.find("Xvfb").toString(), "-displayfd", "1", "-screen", "0", "1400x1000x24")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        int port = Daemon.freePort();
        var command = new ProcessBuilder(webDriver, "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        command.environment().put("DISPLAY", ":" + screen.inputReader(UTF_8).readLine());
        command.environment().put("HOME", folder.toString());
        Process driver = command.start();
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
        var capabilities = new ImmutableCapabilities("browserName", "MiniBrowser", "unhandledPromptBehavior", "ignore");
        return new Engine.Running(
                new RemoteWebDriver(URI.create("http://127.0.0.1:" + port).toURL(), capabilities, false),
                List.of(driver, screen));
    }
}
