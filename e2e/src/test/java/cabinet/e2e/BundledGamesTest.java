package cabinet.e2e;

import static cabinet.e2e.PrivateMatch.longName;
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
    /** Snowfort is all canvas. This tells it some news, and reports the next frame, and the one after a jump in time. */
    private static final String SNOWFORT_NEWS = """
            const { world, screen: { context, width, height } } = cabinet;
            let panels, words;
            context.roundRect = (x, y, w, h) => panels.push({ x, y, w, h });
            context.fillText = (text) => words.push(text);
            const frame = () => ((panels = []), (words = []), new Promise(requestAnimationFrame));
            const overlap = (a, b) => a !== b && a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
            const outside = ({ x, y, w, h }) => x < 0 || y < 0 || x + w > width || y + h > height;
            const news = () => words.filter((text) => text.includes("captured"));
            const event = { name: "flagged", entity: world.players[1].id, value: { side: 0, was: "captured" } };
            world.apply({ tick: world.hostTick, records: [], events: [event] });
            return frame().then(async () => {
              const misplaced = panels.filter((a) => outside(a) || panels.some((b) => overlap(a, b)));
              const told = news();
              world.apply(world.snapshot());
              await frame();
              delete context.roundRect;
              delete context.fillText;
              return { misplaced, told, stale: news() };
            });
            """;

    static RunningHost host;
    static Browser browser;
    static GameView view;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        view = new GameView(browser);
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
        view.touch("touchStart", List.of(Map.of("x", 40, "y", 640, "id", 1), Map.of("x", 280, "y", 600, "id", 2)));
        browser.awaitInView("cabinet.world.me.get('at').x < start - 100");
        browser.awaitInView("cabinet.world.me.owned('snowball').some((ball) => ball.get('snowball').dy < -30)");
        browser.screenshot("snowfort-phone");
        view.touch("touchEnd", List.of());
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
        browser.inView("globalThis.clicks = 0; document.body.addEventListener('click', () => clicks++)");
        browser.inView(
                "document.body.append(Object.assign(document.createElement('button'), { id: 'spare', style: 'position: fixed; inset: 0 auto auto 0; padding: 1rem' }))");
        browser.insideView(() -> {
            browser.actions().doubleClick(browser.find("#spare")).perform();
            return null;
        });
        assertThat(browser.inView("return clicks")).isEqualTo(1L);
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

    @Test
    void snowfortsPanelsFitAPhoneAndItsNewsEndsWithAJump() throws IOException {
        try (var match = new PrivateMatch(host, "snowfort", false, Map.of())) {
            match.join(browser.phone(), longName("Ada"));
            match.join(longName("Bob"));
            match.start();
            browser.awaitPlay();
            browser.awaitInView(
                    "cabinet.world.me.has('at') && cabinet.world.get('score') && cabinet.world.get('land')");
            view.onEachPhone(size -> {
                assertThat(browser.inView(SNOWFORT_NEWS))
                        .as(size)
                        .isEqualTo(Map.of(
                                "misplaced", List.of(),
                                "told", List.of("Bob Wolfesc… captured Red's flag"),
                                "stale", List.of()));
                browser.screenshot("snowfort-" + size);
            });
        }
    }

    @Test
    void aFullTableOfEightsFitsAPhoneAndShowsWhoIsOffline() throws IOException {
        try (var match = new PrivateMatch(host, "eights", false, Map.of("seconds", 60))) {
            match.join(browser.desktop(), longName("Ada"));
            for (String name : List.of("Bob", "Cy", "Dee", "Eve")) match.join(longName(name));
            match.reserve(longName("Fay"));
            match.start();
            browser.awaitPlay();
            view.awaitTexts(".seat:has(.offline) b", longName("Fay"));

            browser.inView("cabinet.command('draw', {})");
            view.awaitTexts(".news", "You drew 1");
            view.pin("""
                    [[world.me, "hand", ["hearts", "clubs"].flatMap((suit) =>
                      [1, 2, 3, 5, 8, 9, 10, 12, 13].map((rank) => ({ rank, suit })))]]""");
            view.awaitTexts(".owner", "200 points in hand. Fewest points rank best.");
            view.onEachPhone(size -> eightsLayout().assertSound("eights-" + size));
        }
    }

    @Test
    void whoeverQuitsEightsFirstComesLastAndTheReplayKeepsNoCaptionAfterAScrub() throws IOException {
        try (var match = new PrivateMatch(host, "eights", false, Map.of("seconds", 60))) {
            match.join(browser.desktop(), "Ada");
            var bob = match.join("Bob");
            var cy = match.join("Cy");
            match.start();
            browser.awaitPlay();
            view.awaitTexts(".seat b", "Bob", "Cy");
            bob.leave().join();
            view.awaitTexts(".seat b", "Cy");
            browser.inView("cabinet.command('draw', {})");
            view.awaitTexts(".news", "You drew 1");
            cy.leave().join();
            view.openReplay();
            assertThat(match.ranking()).containsExactly("Ada", "Cy", "Bob");

            view.onEachPhone(size -> eightsLayout().assertSound("eights-replay-" + size));
            view.playReplayToItsEnd();
            view.awaitTexts(".news, .owner b", "Ada drew 1", "Ada");
            view.scrub();
            view.awaitTexts(".news", "");
        }
    }

    private static Layout eightsLayout() {
        return Layout.ofView(browser).solid(".seat").stacked(".hand .card").touchTargets(36);
    }

    private static void play(String gameType) {
        browser.desktop().startOver(host.url() + "/");
        browser.openRoom(gameType, "Ada");
        browser.click("Start");
        browser.awaitPlay();
    }
}
