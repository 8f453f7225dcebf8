package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What people see of a match that outlives its host, and of one that sleeps. */
class ComingBackTest extends BrowserScenario {
    /** Notes each number of the countdown, which polling could miss. */
    private static final String NOTE_COUNTDOWN = """
            window.counted = new Set();
            new MutationObserver(() => counted.add(document.querySelector(".standstill .countdown")?.textContent))
              .observe(document.body, { childList: true, characterData: true, subtree: true });""";

    /** Lets the test run the page's newest timer of over a minute. */
    private static final String CATCH_LONG_TIMER = """
            const later = setTimeout;
            window.setTimeout = (action, ms, ...rest) => {
              if (ms > 60_000) window.letMinutesPass = action;
              return later(action, ms, ...rest);
            };""";

    @Test
    void aMatchGoesOnAfterItsHostIsKilled() throws IOException {
        String link = ada.openRoom("race", "Ada");
        joinRoom(grace, link, "Grace");
        ada.click("Start");
        ada.awaitPlay();
        ada.inView("cabinet.command('step', 4)");
        ada.awaitInView("cabinet.world.me.get('distance') === 4");
        // A kill loses the last moments of play.
        ada.awaitInView(
                "cabinet.world.hostTick > cabinet.schema.tickRate + " + ada.inView("return cabinet.world.hostTick"));
        ada.driver().executeScript(NOTE_COUNTDOWN);

        host.close();
        ada.awaitText(".banners", "The host will be right back");
        assertThat(ada.inView("return cabinet.world.me.get('distance')")).isEqualTo(4L);
        grace.setOffline(true);
        grace.awaitText(".banners", "this device is offline");
        host = RunningHost.start(folder, "--port", String.valueOf(host.port()));
        ada.awaitText(".standstill", "Waiting for the others");
        grace.setOffline(false);
        ada.find(".standstill .countdown");
        ada.inView("cabinet.command('step', 5)");

        ada.awaitText(".result h1", "You win!");
        assertThat(ada.driver().executeScript("return [...counted].join('')")).isEqualTo("321");
        grace.awaitText(".standings .mine", "Grace");
        ada.open(lobby + "#/matches").awaitText(".match-list", "Won by Ada");
        assertThat(ada.texts(".match-list li")).hasSize(1);
        for (Browser browser : new Browser[] {ada, grace}) {
            assertThat(browser.consoleErrors())
                    .allMatch(line -> line.matches("(?s).*(net::ERR_|WebSocket connection|status of 503).*"));
        }
    }

    @Test
    void aSlowGameSleepsAndIsWokenFromYourMatchesAndFromItsLink() {
        String link = ada.openRoom("eights", "Ada");
        ada.driver()
                .findElement(By.xpath("//label[contains(., 'Slow game')]//input"))
                .click();
        ada.driver()
                .findElement(By.xpath("//label[contains(., 'with bots')]//input"))
                .click();
        joinRoom(grace, link, "Grace");
        ada.click("Start");
        ada.awaitPlay();
        grace.awaitPlay();
        ada.inView("cabinet.command('draw', {})");
        new GameView(grace).awaitTexts(".news", "Ada drew 1");
        ada.click("Lobby");
        grace.click("Lobby");
        ada.until(
                "the match to sleep",
                () -> host.get("/api/admin/journals").get("asleep").asInt() == 1);

        ada.click("Your matches");
        ada.awaitText(".open-matches", "asleep");
        assertThat(ada.texts(".open-matches .tag")).containsExactly("asleep");
        grace.driver().executeScript(CATCH_LONG_TIMER);
        grace.click("Your matches");
        grace.awaitText(".open-matches .tag", "your turn");
        assertFitsItsWidth(grace);
        grace.find(".open-matches a").click();
        grace.awaitPlay();
        grace.until(
                "the tab to rest",
                () -> grace.isTrue("(window.letMinutesPass?.(), !!document.querySelector('.pause'))"));
        grace.click("Back to the game");
        grace.awaitPlay();
        grace.inView("cabinet.command('draw', {})");

        ada.open(link).awaitPlay();
        new GameView(ada).awaitTexts(".seat span", "8 cards");
        ada.click("Give up");
        ada.click("Give up my seat");
        grace.awaitText(".result h1", "You win!");
        for (Browser browser : new Browser[] {ada, grace}) {
            assertThat(browser.consoleErrors()).allMatch(line -> line.matches(".*(status of|code:) 503.*"));
        }
    }
}
