package cabinet.e2e;

import static cabinet.e2e.PrivateMatch.longName;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.support.ui.Select;

class Breakout99Test {
    private static final String NAME = "<img src=x onerror=a()>";

    /** The column of the topmost pixel in the ball's white, between the wall and the paddle; null if there is none. */
    private static final String BALL_ON_CANVAS = """
            const { x, y, width, height } = document.querySelector(".main .board").getBoundingClientRect();
            const copy = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d", { willReadFrequently: true });
            copy.drawImage(cabinet.screen.canvas, 0, 0);
            const band = copy.getImageData(x, y + 0.37 * height, width, 0.52 * height);
            const at = new Uint32Array(band.data.buffer).indexOf(0xfffff4f2);
            return at < 0 ? null : at % band.width;
            """;

    /** A full queue and every kind of power-up in force, from people with the longest names. */
    private static final String UNDER_SIEGE = """
            ((attack) => [
              [world.me, "incoming", ["shrink_paddle", "beefy_bricks", "quad_ball"].map(attack)],
              [world.me, "landed", ["rapid_ball", "speed_ball", "multi_ball", "shrink_paddle"].map(attack)],
              [world.me, "effects", ["rapid_ball", "speed_ball", "shrink_paddle", "extend_paddle", "invincibility"]
                .map((power) => ({ power, from: 0, until: world.gameTick(world.hostTick) + 2900 }))],
              [world.me, "held", "shrink_paddle"],
              [world.me, "lives", 9],
              [world.me, "badges", 12],
            ])((power, i) => ({ power, from: world.players[1 + (i % 3)].id, landsAt: world.gameTick(world.hostTick) + 2900, lasts: 0 }))
            """;

    private static final String ADA = longName("Ada");
    private static final String BOB = longName("Bob");
    private static final String CY = longName("Cy");
    private static final String DEE = longName("Dee");

    /** In an endless match, a slow machine cannot get a player knocked out halfway through. */
    private static final Map<String, Object> ENDLESS = Map.of("endless", true);

    static RunningHost host;
    static Browser ada;
    static GameView view;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        ada = new Browser();
        view = new GameView(ada);
        host = RunningHost.start(folder);
    }

    @AfterEach
    void nothingWentWrongInTheConsole() {
        ada.desktop().startOver(host.url() + "/");
        assertThat(ada.consoleErrors()).isEmpty();
    }

    @AfterAll
    static void stop() {
        if (ada != null) ada.close();
        if (host != null) host.close();
    }

    @Test
    void aPlayerJoinsSteersAndSeesTheBallMove() throws IOException {
        try (var match = new PrivateMatch(host, "breakout99", true, ENDLESS)) {
            match.join(ada, NAME);
            match.start();
            ada.awaitPlay();
            ada.awaitInView("document.querySelector('.left').textContent === '99 of 99 left'");
            assertThat(view.texts(".main .plate bdi")).containsExactly(NAME);
            assertThat(ada.inView("return document.querySelector('img')")).isNull();

            ada.insideView(() -> {
                var board = ada.driver().findElement(By.cssSelector(".main .board"));
                ada.actions()
                        .moveToElement(board, -board.getSize().width / 4, 0)
                        .perform();
                return board;
            });
            ada.awaitInView("Math.abs(cabinet.world.me.get('paddle') - 320) < 8");
            ada.actions().keyDown(Keys.ARROW_RIGHT).perform();
            ada.awaitInView("cabinet.world.me.get('paddle') === 1220");
            ada.actions().keyUp(Keys.ARROW_RIGHT).perform();
            ada.press("3");
            ada.awaitInView("cabinet.world.me.get('mode') === 'nearly_out'");

            Set<Object> ballColumns = new HashSet<>();
            ada.until("the ball to be drawn in four places", () -> {
                Object column = ada.inView(BALL_ON_CANVAS);
                if (column != null) ballColumns.add(column);
                return ballColumns.size() >= 4;
            });
            ada.screenshot("breakout99");

            ada.phone();
            ada.awaitInView("innerWidth === 360 && document.querySelector('.main .board').clientWidth > 330");
            layout(ada).assertSound("breakout99-phone");

            ada.phone(360, 540);
            ada.awaitInView("innerHeight < 540 && document.querySelector('.main .board').clientWidth > 290");
            layout(ada).assertSound("breakout99-short-phone");
        }
    }

    @Test
    void everyAttackAndItsSenderFitAPhoneAndAThumbSteersBesideTheBoard() throws IOException {
        try (var match = new PrivateMatch(host, "breakout99", true, ENDLESS)) {
            besiege(match, ada);
            layout(ada).assertSound("breakout99-siege");
            view.awaitTexts(".feed li", "#98 " + CY + " lost to " + DEE, "#99 " + BOB + " lost to " + DEE);
            view.onEachPhone(size -> {
                layout(ada).assertSound("breakout99-siege-" + size);
                view.awaitTexts(".incoming b", "Shrink paddle", "Beefy bricks", "Quad-ball");
                view.awaitTexts(".incoming bdi", BOB, CY, DEE);
                view.awaitTexts(".effects :is(b, bdi)", "Shrink paddle", BOB);
            });

            // The thumb starts on the right of the pad, and overshoots to the left, onto the board.
            view.touch("touchStart", List.of(Map.of("x", 630, "y", 290)));
            ada.awaitInView("cabinet.world.me.get('paddle') > 1150");
            view.touch("touchMove", List.of(Map.of("x", 440, "y", 200)));
            ada.awaitInView("cabinet.world.me.get('paddle') === 60");
            view.touch("touchEnd", List.of());

            assertThat(ada.inView("return document.querySelector('.offers').inert"))
                    .isEqualTo(true);
            view.pin("[[world.me, 'place', 97]]");
            view.awaitTexts(".result h2", "#97 of 99");
            ada.awaitInView("!document.querySelector('.offers').inert");
            // The longest line that a public match adds to the card.
            ada.inView("document.querySelector('.goal').textContent = 'Next paddle: striped, 299 of 300 bricks'");
            view.onEachPhone(size -> layout(ada).assertSound("breakout99-out-" + size));
        }
    }

    @Test
    void inWebKitItFitsAndNoTextCanBeSelected() throws IOException {
        try (var webKit = new Browser(Engine.WEBKIT);
                var match = new PrivateMatch(host, "breakout99", false, ENDLESS)) {
            besiege(match, webKit);
            layout(webKit).assertSound("breakout99-siege-webkit");
            // WebKit cannot pose as a phone, but a view knows only the size of its frame.
            webKit.driver()
                    .executeScript(
                            "document.querySelector('.stage iframe').style.cssText = 'width: 360px; height: 594px'");
            webKit.awaitInView("cabinet.screen.width === 360");
            layout(webKit).assertSound("breakout99-siege-webkit-narrow");
            assertThat(webKit.inView("return getComputedStyle(document.querySelector('.plate bdi')).webkitUserSelect"))
                    .isEqualTo("none");
        }
    }

    @Test
    void aSpectatorMovesOnAfterAKnockOutAndAlwaysSeesWhomThePickerNames() throws IOException {
        try (var match = new PrivateMatch(host, "breakout99", true, Map.of("lives", 1))) {
            // In the corner, his paddle soon misses.
            Connection bob = match.join(BOB);
            bob.with(session -> {
                        session.controls().hold("steer", 0);
                        return bob;
                    })
                    .join();
            match.watch(ada.phone(640, 320));
            match.start();
            ada.awaitPlay();
            ada.awaitInView("cabinet.world.players[0].has('place') && cabinet.world.me !== cabinet.world.players[0]");
            assertThat(view.texts("button:enabled")).isEmpty();

            new Select(ada.find(".follow select")).selectByVisibleText(BOB);
            view.awaitTexts(".main .plate bdi", BOB);
            assertThat(view.texts(".result .cause")).singleElement().asString().startsWith("Knocked out");
            assertThat(view.texts("button:enabled")).isEmpty();
            layout(ada).assertSound("breakout99-watching-out");
        }
    }

    @Test
    void whoeverQuitsFirstComesLastAndAReplayHasNoButtonsOrStaleNews() throws IOException {
        try (var match = new PrivateMatch(host, "breakout99", false, ENDLESS)) {
            match.join(ada, ADA);
            var bob = match.join(BOB);
            var cy = match.join(CY);
            match.start();
            ada.awaitPlay();
            ada.awaitInView("cabinet.world.me.get('tally')?.seconds >= 1");
            bob.leave().join();
            view.awaitTexts(".feed li", "#3 " + BOB + " went out");
            cy.leave().join();
            view.openReplay();
            assertThat(match.ranking()).containsExactly(ADA, CY, BOB);

            assertThat(view.texts("button:enabled")).isEmpty();
            view.onEachPhone(size -> layout(ada).assertSound("breakout99-replay-" + size));
            view.playReplayToItsEnd();
            view.awaitTexts(".feed li b", "#2", "#3");
            view.scrub();
            view.awaitTexts(".feed li, .banner span");
        }
    }

    private static void besiege(PrivateMatch match, Browser browser) throws IOException {
        match.join(browser, ADA);
        for (String name : List.of(BOB, CY, DEE)) match.join(name);
        match.start();
        browser.awaitPlay();
        browser.awaitInView("cabinet.world.target && cabinet.world.players[3] && cabinet.world.me.has('wall')");
        browser.inView("cabinet.command('pick', cabinet.world.players[1].id)");
        browser.awaitInView("cabinet.world.target === cabinet.world.players[1]");
        new GameView(browser).pin(UNDER_SIEGE);
        browser.inView("""
                const { world } = cabinet;
                const [, bob, cy, dee] = world.players.map((player) => player.id);
                const out = (entity, i) => ({ name: "knockedOut", entity, value: { place: 99 - i, by: dee } });
                world.apply({ tick: world.hostTick, records: [], events: [bob, cy].map(out) });
                """);
        browser.awaitInView("document.querySelectorAll('.incoming .chip').length === 3");
    }

    private static Layout layout(Browser browser) {
        return Layout.ofView(browser)
                .solid(".board, .tiles, .pad, .incoming, .result")
                .touchTargets(36);
    }
}
