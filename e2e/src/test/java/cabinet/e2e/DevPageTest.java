package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.support.ui.Select;

/** A modder's first minutes: {@code new}, {@code dev}, and the page. */
class DevPageTest {
    @TempDir
    Path folder;

    @Test
    void aModderPlaysInspectsBreaksAndMendsTheirGame() throws Exception {
        Path project = folder.resolve("my games/tag");
        assertThat(Jar.run("new", project.toString(), "--lang", "js").exitCode())
                .isZero();
        // So that no match ends in the middle of a step on a slow machine.
        Tutorial.replace(project.resolve("game.js"), "lastsAtMost(60)", "lastsAtMost(300)");
        try (Browser browser = new Browser();
                RunningHost host = RunningHost.dev(folder, project)) {
            browser.open(host.url() + "/dev");
            plays(browser);
            pausesAndSteps(browser);
            seatsTwoOnASlowLink(browser);
            assertThat(browser.consoleErrors()).isEmpty();
            reloadsAndShowsErrors(browser, host, project);
        }
    }

    @Test
    void aModderSetsWhatPlayersHaveSaved(@TempDir Path own) throws Exception {
        try (Browser browser = new Browser();
                RunningHost host = RunningHost.dev(own, Miner.PLUGIN.toAbsolutePath())) {
            browser.open(host.url() + "/dev").type("[name=saved-coins]", "70" + Keys.TAB);

            browser.until(
                    "the saved coins",
                    () -> Boolean.TRUE.equals(
                            inView(browser, 0, "return globalThis.cabinet?.world.me?.get('shown') === 70")));
            browser.screenshot("dev-saved");
            browser.type("[name=saved-coins]", "-1" + Keys.TAB);
            browser.awaitText(".overlay", "-1 is outside 0 to 1000000");
        }
    }

    private static void plays(Browser browser) {
        browser.until(
                "the view to run",
                () -> Boolean.TRUE.equals(inView(browser, 0, "return globalThis.cabinet?.world.me?.has('at')")));
        browser.actions().keyDown(Keys.ARROW_LEFT).perform();
        browser.until(
                "the left edge",
                () -> Boolean.TRUE.equals(inView(browser, 0, "return cabinet.world.me.get('at').x === 0")));
        browser.actions().keyUp(Keys.ARROW_LEFT).perform();
        browser.awaitText(".inspector table", "move");
        browser.awaitText(".inspector dt", "at 4 B, sent to: everyone");
    }

    private static void pausesAndSteps(Browser browser) {
        browser.click("Pause");
        browser.awaitText("button", "Resume");
        int[] seen = {-1, 0};
        browser.until("the tick to stand still", () -> {
            seen[1] = tick(browser) == seen[0] ? seen[1] + 1 : 0;
            seen[0] = tick(browser);
            return seen[1] >= 8;
        });
        browser.click("Step");
        browser.until("one more tick", () -> tick(browser) != seen[0]);
        assertThat(tick(browser)).isEqualTo(seen[0] + 1);
        browser.click("Resume");
        browser.until("play to go on", () -> tick(browser) > seen[0] + 5);
    }

    private static void seatsTwoOnASlowLink(Browser browser) {
        new Select(browser.find("[name=Players]")).selectByValue("2");
        browser.awaitText("figcaption", "Player 2");
        browser.find("[name=Latency]").sendKeys(Keys.END);
        browser.find("[name=Loss]").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        browser.until(
                "a round trip of over 400 ms",
                () -> browser.texts("figcaption").stream()
                        .allMatch(text -> text.matches(".* ([4-9]\\d\\d|\\d{4}) ms")));
        assertThat(inView(browser, 1, "return cabinet.world.me.get('player').name"))
                .isEqualTo("Player 2");
        browser.find("details:nth-of-type(2) summary").click();
        browser.screenshot("dev");
        browser.find("[name=Latency]").sendKeys(Keys.HOME);
    }

    private static void reloadsAndShowsErrors(Browser browser, RunningHost host, Path project) throws IOException {
        Path rules = project.resolve("game.js");
        Tutorial.replace(rules, "const REACH = 30;", "const REACH = ;");
        browser.awaitText("pre", "game.js:6: SyntaxError");
        assertThat(host.output()).contains("game.js:6: SyntaxError");

        // A fault that only a person can set off, so that the trial match at install does not.
        Tutorial.replace(rules, "const REACH = ;", "const REACH = 30;");
        Tutorial.replace(
                rules, "  rules.bots(bot);", "  rules.bots(bot).onCommand(\"oops\", {}, (world) => world.socre);");
        browser.until(
                "the new version",
                () -> Boolean.TRUE.equals(
                        inView(
                                browser,
                                0,
                                "return globalThis.cabinet?.schema.commands.length === 1 && cabinet.world.phase === 'running'")));
        inView(browser, 0, "cabinet.command('oops', {})");
        browser.awaitText("pre", "game.js:22: there is no component or member \"socre\"");
        browser.screenshot("dev-error");

        Tutorial.follow("tutorial-js.md", project, "game.js");
        browser.until(
                "the tutorial's game",
                () -> browser.texts("pre").isEmpty()
                        && Boolean.TRUE.equals(
                                inView(
                                        browser,
                                        0,
                                        "return globalThis.cabinet?.schema.commands.length === 2 && cabinet.world.phase === 'running'")));
        browser.find("iframe").click();
        browser.press(" ");
        browser.awaitText(".inspector dt", "dashedAt 2 B, sent to: nobody");

        Files.writeString(project.resolve("view/main.js"), "\nexport default (;");
        browser.awaitText("pre", "view/main.js:2: SyntaxError");
        Files.writeString(project.resolve("view/main.js"), "\n\nexport default (sdk) => sdk.scren.width;");
        browser.awaitText("pre", "(view/main.js:3)");
    }

    private static int tick(Browser browser) {
        return Integer.parseInt(browser.texts("#tick").get(0));
    }

    /** Null while there is no such frame, as during a reload. */
    static Object inView(Browser browser, int index, String script) {
        List<WebElement> frames = browser.driver().findElements(By.tagName("iframe"));
        try {
            if (index >= frames.size()) return null;
            browser.driver().switchTo().frame(frames.get(index));
            return browser.driver().executeScript(script);
        } catch (WebDriverException replaced) {
            return null;
        } finally {
            browser.driver().switchTo().defaultContent();
        }
    }
}
