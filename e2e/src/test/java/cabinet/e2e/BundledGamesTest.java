package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Snowfort and Crazy Eights, played in Chromium. */
class BundledGamesTest {
    static RunningHost host;
    static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        host = RunningHost.start(folder);
    }

    @AfterAll
    static void stop() {
        if (browser != null) browser.close();
        if (host != null) host.close();
    }

    @Test
    void snowfortIsPlayedWithKeysAndMouseAndWithTwoThumbs() {
        play("snowfort");
        browser.awaitInView("cabinet.world.me.has('at') && cabinet.world.get('land')");
        browser.inView("globalThis.start = cabinet.world.me.get('at').x");
        browser.actions().keyDown(Keys.ARROW_RIGHT).perform();
        browser.awaitInView("cabinet.world.me.get('at').x > start + 400");
        browser.actions()
                .moveToElement(browser.find(".stage iframe"), 200, 40)
                .clickAndHold()
                .perform();
        browser.awaitInView("cabinet.world.me.owned('snowball').some((ball) => ball.get('snowball').dx > 30)");
        browser.screenshot("snowfort");
        browser.actions().release().keyUp(Keys.ARROW_RIGHT).perform();
        browser.phone();
        browser.awaitInView("cabinet.screen.width === 360");
        browser.inView("globalThis.start = cabinet.world.me.get('at').x");
        touch("touchStart", List.of(Map.of("x", 40, "y", 640, "id", 1), Map.of("x", 280, "y", 600, "id", 2)));
        browser.awaitInView("cabinet.world.me.get('at').x < start - 100");
        browser.awaitInView("cabinet.world.me.owned('snowball').some((ball) => ball.get('snowball').dy < -30)");
        browser.screenshot("snowfort-phone");
        touch("touchEnd", List.of());
        assertThat(browser.consoleErrors()).isEmpty();
    }

    @Test
    void eightsIsPlayedByPressingCards() {
        play("eights");
        browser.awaitInView("document.querySelectorAll('.hand.active .card').length === 7");
        browser.screenshot("eights");
        browser.phone();
        browser.awaitInView("cabinet.screen.width === 360");
        browser.screenshot("eights-phone");
        // The last card that fits or, if none does, the stock. An eight then asks for a suit.
        browser.insideView(() -> {
            var choices = browser.driver().findElements(By.cssSelector(".card:enabled"));
            choices.get(choices.size() - 1).sendKeys(Keys.ENTER);
            return browser.driver()
                    .executeScript("requestAnimationFrame(() => document.querySelector('button.suit')?.click())");
        });
        browser.awaitInView("document.querySelectorAll('.hand .card').length !== 7");
        assertThat(browser.consoleErrors()).isEmpty();
    }

    private static void play(String gameType) {
        browser.desktop().startOver(host.url() + "/");
        browser.openRoom(gameType, "Ada");
        browser.click("Start");
        browser.awaitPlay();
    }

    private static void touch(String type, List<Map<String, Object>> fingers) {
        browser.devTools("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
    }
}
