package cabinet.e2e;

import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Starts a headless Firefox. */
final class Firefox {
    private static final String PREFERENCES = """
            user_pref("marionette.port", 0);
            user_pref("media.volume_scale", "0.0");
            user_pref("network.proxy.type", 0);
            """;

    private Firefox() {}

    static Engine.Running start(Path profile) throws IOException {
        Files.writeString(profile.resolve("user.js"), PREFERENCES);
        String program = Programs.find("firefox-esr").toString();
        Process firefox = new ProcessBuilder(
                        program, "--headless", "--marionette", "--no-remote", "--profile", profile.toString())
                .redirectErrorStream(true)
                .redirectOutput(profile.resolve("log").toFile())
                .start();
        int port = await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(
                        () -> Integer.parseInt(Files.readString(profile.resolve("MarionetteActivePort"))
                                .strip()),
                        found -> found > 0);
        return new Engine.Running(
                new RemoteWebDriver(new Marionette(port), new ImmutableCapabilities()), List.of(firefox));
    }
}
