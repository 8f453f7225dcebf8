package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Sparkfield and Sketchy in every engine, at desktop and phone size, while their host is killed and started again. */
class ThroughARestartTest extends InEveryEngine {
    private static final String INK = """
const paper = document.querySelector(".paper canvas");
const { data } = paper.getContext("2d").getImageData(0, 0, paper.width, paper.height);
return data.filter((value, i) => i % 4 === 0 && value < 100).length;""";

    @TempDir
    static Path folder;

    @BeforeAll
    static void startHost() throws IOException {
        host = RunningHost.start(folder);
    }

    @Test
    void bothGoOnFromWhereTheyWere() throws IOException {
        try (Browser pilot = new Browser(engine)) {
            pilot.startOver(host.url() + "/");
            pilot.quickPlay("sparkfield", "Pia");
            String code = BrowserScenario.codeOf(browser.openRoom("sketchy", "Ada"));
            try (Sketchers others = new Sketchers(host, code)) {
                others.joinReady("Bob", "Cy");
                Sketchers.press(browser, "I am ready");
                browser.awaitInView("document.querySelector('.choice')");
                String word = (String) browser.inView("return cabinet.world.me.get('choices')[1]");
                Sketchers.press(browser, word);
                Sketchers.drawAHouse(browser);
                others.say("Bob", "a barn?");
                browser.awaitText(".chat li", "Bob a barn?");
                screenshot(browser, "sketchy");
                pilot.awaitPlay();
                flyAndFire(pilot);
                Object ship = pilot.inView("return cabinet.world.me.id");

                restart(pilot);
                browser.phone();
                pilot.phone();
                assertThat(pilot.inView("return cabinet.world.me.id")).isEqualTo(ship);
                browser.until("the picture", () -> (long) browser.inView(INK) > 5_000);
                others.say("Cy", word);
                browser.awaitInView("cabinet.world.me.get('score') > 0");
                screenshot(browser, "sketchy-phone");
            }
            pilot.awaitInView("cabinet.world.with('spark').length > 30 && cabinet.world.get('top').length === 10");
            screenshot(pilot, "sparkfield-phone");
            pilot.click("Leave");
            pilot.awaitText(".result", "of 60");
            pilot.open(pilot.find(".result a[href^='#/result/']").getDomProperty("href"));
            pilot.awaitInView("window.cabinet?.role === 'replay' && cabinet.world.with('spark').length > 30");
            assertThat(pilot.texts(".notice")).isEmpty();
            assertThat(browser.texts(".notice")).isEmpty();
        }
    }

    private void flyAndFire(Browser pilot) {
        pilot.awaitInView("cabinet.world.me.has('at')");
        pilot.inView("window.start = cabinet.world.me.get('at')");
        Keys inward = (Boolean) pilot.inView("return start.x < 6000") ? Keys.ARROW_RIGHT : Keys.ARROW_LEFT;
        pilot.actions()
                .moveToElement(pilot.find(".stage iframe"), 200, 40)
                .clickAndHold()
                .keyDown(inward)
                .keyDown(Keys.SPACE)
                .perform();
        pilot.awaitInView(
                "Math.hypot(cabinet.world.me.get('at').x - start.x, cabinet.world.me.get('at').y - start.y) > 100");
        pilot.awaitInView("cabinet.world.me.get('reloaded').laser > 0 && cabinet.world.me.get('reloaded').rocket > 0");
        screenshot(pilot, "sparkfield");
        pilot.actions().release().keyUp(inward).keyUp(Keys.SPACE).perform();
    }

    private void restart(Browser pilot) throws IOException {
        String port = Integer.toString(host.port());
        host.close();
        for (Browser each : List.of(browser, pilot)) each.find(".match[data-state=reconnecting]");
        host = RunningHost.start(folder, "--port", port);
        for (Browser each : List.of(browser, pilot)) {
            each.find(".match[data-state=connected]");
            each.awaitInView("cabinet.world.get('match')?.startsIn === null");
        }
    }

    private void screenshot(Browser of, String name) {
        of.screenshot(name + "-" + engine.name().toLowerCase(Locale.ROOT));
    }
}
