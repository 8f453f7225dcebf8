package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One host with the race games, and two people who reach it as on a LAN. No test may leave a console error. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class BrowserScenario {
    Path folder;
    RunningHost host;
    String lobby;
    Browser ada;
    Browser grace;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        ada = new Browser();
        grace = new Browser().phone();
        host = RacePlugin.startHost(folder);
        lobby = "http://" + Browser.LAN_NAME + ":" + host.port() + "/";
    }

    @BeforeEach
    void enter() {
        ada.startOver(lobby);
        grace.startOver(lobby);
    }

    @AfterEach
    void nothingWentWrongInTheConsole() {
        var errors = ada.consoleErrors();
        assertThat(grace.consoleErrors()).isEmpty();
        assertThat(errors).isEmpty();
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {ada, grace, host}) {
            if (part != null) part.close();
        }
    }

    /** Chromium logs every refused request. This takes those of one status off the console, and allows no others. */
    static void expectRefusals(Browser browser, int status) {
        assertThat(browser.consoleErrors()).allMatch(line -> line.contains("status of " + status));
    }

    static void assertFitsItsWidth(Browser browser) {
        assertThat(browser.isTrue("document.documentElement.scrollWidth <= screen.width && innerWidth === 360"))
                .isTrue();
    }

    static String codeOf(String link) {
        return link.substring(link.lastIndexOf('/') + 1);
    }

    /** Takes a seat in a room by its link. */
    static void joinRoom(Browser browser, String link, String name) {
        browser.open(link).find(".room");
        browser.type("#name", name);
        browser.click("Take a seat");
        browser.awaitText(".roster .tag", "you");
    }
}
