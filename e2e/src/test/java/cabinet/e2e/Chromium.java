package cabinet.e2e;

import cabinet.server.outside.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Starts a headless Chromium. */
final class Chromium {
    private Chromium() {}

    static Engine.Running start(Path folder) {
        var options = new ChromeOptions()
                .setBinary(Programs.find("chromium").toFile())
                .addArguments("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu")
                .addArguments("--mute-audio", "--no-proxy-server", "--user-data-dir=" + folder)
                // The driver hears the console of a sandboxed frame only if it shares the page's process.
                .addArguments("--disable-features=IsolateSandboxedIframes")
                .addArguments("--host-resolver-rules=MAP " + Browser.LAN_NAME
                        + " 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        options.setAcceptInsecureCerts(true);
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "WARNING"));
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Programs.find("chromedriver").toFile())
                .build();
        return new Engine.Running(new ChromeDriver(service, options), List.of());
    }
}
