package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.outside.Daemon;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BehindNginxTest {
    @Test
    void aRoomIsPlayedOverTlsUnderAPathPrefix(@TempDir Path folder) throws Exception {
        int port = Daemon.freePort();
        String lobby = "https://" + Browser.LAN_NAME + ":" + port + "/arcade";
        String[] options = {"--public-url", lobby, "--trusted-proxy", "127.0.0.1", "--udp-host", "127.0.0.1"};
        try (var browser = new Browser();
                var host = RunningHost.start(folder, options);
                var ignored = new Nginx(folder, port, host.port())) {
            // With no slash at the end, as people type it.
            String link = browser.open(lobby).openRoom("breakout99", "Ada");
            assertThat(link).startsWith(lobby + "/#/room/");
            browser.until(
                    "the QR code", () -> browser.isTrue("document.querySelector('.ticket img').naturalWidth > 0"));

            var overUdp = (Map<?, ?>) browser.driver().executeScript("""
                    const body = JSON.stringify({name: "Program", protocol: 3});
                    const headers = {"X-Forwarded-Host": "forged.test", "X-Forwarded-Prefix": "/forged"};
                    return fetch(`api/rooms/${arguments[0]}/join`, {method: "POST", body, headers}).then((r) => r.json());
                    """, link.substring(link.lastIndexOf('/') + 1));
            assertThat(overUdp.get("host")).isEqualTo(Browser.LAN_NAME);
            assertThat(host.output()).contains("UDP port " + overUdp.get("port"));
            assertThat((String) overUdp.get("schemaUrl")).startsWith(lobby + "/games/");
            browser.awaitText(".roster bdi", "Program");

            browser.click("Start");
            browser.awaitPlay();
            browser.driver().navigate().refresh();
            browser.awaitPlay();
            browser.click("Leave");

            // The operator's own way in, past nginx, while the host goes on naming its public URL.
            browser.open(host.url()).openRoom("breakout99", "Operator");
            browser.click("Start");
            browser.awaitPlay();
            assertThat(browser.consoleErrors()).isEmpty();
        }
    }
}
