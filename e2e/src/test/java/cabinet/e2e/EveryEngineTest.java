package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The main flows, in Chromium, Firefox and WebKit. */
class EveryEngineTest extends InEveryEngine {
    private static final String COLOURS_DRAWN = """
            const canvas = cabinet.screen.canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return new Set(new Uint32Array(data.buffer)).size;""";

    @BeforeAll
    static void startHost(@TempDir Path folder) throws IOException {
        host = RacePlugin.startHost(folder);
    }

    @Test
    void breakoutIsDrawnAndSteeredByKeys() {
        playInRoom("breakout99");
        browser.until("a picture", () -> (long) browser.inView(COLOURS_DRAWN) > 20);
        browser.awaitInView("cabinet.world.me.has('paddle')");
        browser.inView("window.start = cabinet.world.me.get('paddle')");
        holdUntil(Keys.ARROW_RIGHT, "cabinet.world.me.get('paddle') > start");
        finish("breakout99");
    }

    @Test
    void snowfortIsDrawnAndWalkedByKeys() {
        playInRoom("snowfort");
        browser.awaitInView("cabinet.world.me.has('at') && cabinet.world.get('land')");
        browser.until("a picture", () -> (long) browser.inView(COLOURS_DRAWN) > 20);
        browser.inView("window.start = cabinet.world.me.get('at').x");
        // Tab must not carry the keyboard out of the game.
        browser.press(Keys.TAB, Keys.TAB);
        holdUntil(Keys.ARROW_RIGHT, "cabinet.world.me.get('at').x > start + 100");
        finish("snowfort");
    }

    @Test
    void eightsDealsAHand() {
        playInRoom("eights");
        browser.awaitInView("document.querySelectorAll('.hand .card').length >= 5");
        finish("eights");
    }

    @Test
    void aPublicMatchSurvivesAReloadAndLeavesAResultAndAReplay() {
        browser.quickPlay("race", "Ada");
        browser.awaitPlay();
        browser.inView("cabinet.command('step', 2)");
        browser.awaitInView("cabinet.world.me.get('distance') === 2");
        browser.driver().navigate().refresh();
        browser.awaitPlay();
        browser.awaitInView("cabinet.world.me.get('distance') === 2");
        browser.inView("cabinet.command('step', 7)");
        browser.awaitText(".result h1", "You win!");

        browser.open(browser.find(".result a[href^='#/result/']").getDomProperty("href"));
        browser.awaitText(".record .mine", "Ada");
        browser.awaitInView("window.cabinet?.role === 'replay'");
        browser.click("Play");
        browser.awaitInView("cabinet.world.me?.get('distance') === 9");
        finish("replay");
    }

    private void holdUntil(Keys key, String condition) {
        browser.actions().keyDown(key).perform();
        try {
            browser.awaitInView(condition);
        } finally {
            browser.actions().keyUp(key).perform();
        }
    }

    private void finish(String name) {
        assertThat(browser.texts(".notice")).isEmpty();
        browser.screenshot(name + "-" + engine.name().toLowerCase(Locale.ROOT));
    }
}
