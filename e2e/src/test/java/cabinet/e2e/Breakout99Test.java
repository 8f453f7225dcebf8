package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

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

    private static final String FITS_A_PHONE = """
            innerWidth === 360 && document.querySelector(".main .board").clientWidth > 330
            && [...document.querySelectorAll(".hud > *, .hud button")]
              .map((part) => part.getBoundingClientRect())
              .every((box) => box.right <= innerWidth && box.bottom <= innerHeight)
            """;

    @Test
    void aPlayerJoinsSteersAndSeesTheBallMove(@TempDir Path folder) throws Exception {
        try (var ada = new Browser();
                var host = RunningHost.start(folder)) {
            // In an endless match, a slow machine cannot get the player knocked out halfway through.
            var room = host.post(
                    "/api/rooms", Map.of("gameType", "breakout99", "bots", true, "options", Map.of("endless", true)));
            String code = room.get("code").asText();
            ada.open(room.get("link").asText()).find(".room");
            ada.type("#name", NAME);
            ada.click("Take a seat");
            ada.awaitText(".roster .tag", "you");
            host.post(
                    "/api/rooms/" + code + "/start",
                    null,
                    "Cabinet-Room-Key",
                    room.get("ownerKey").asText());
            ada.awaitPlay();
            awaitInView(ada, "document.querySelector('.left').textContent === '99 of 99 left'");
            assertThat(textsInView(ada, ".main .plate bdi")).containsExactly(NAME);
            assertThat(textsInView(ada, "img")).isEmpty();

            ada.insideView(() -> {
                var board = ada.driver().findElement(By.cssSelector(".main .board"));
                ada.actions()
                        .moveToElement(board, -board.getSize().width / 4, 0)
                        .perform();
                return board;
            });
            awaitInView(ada, "Math.abs(cabinet.world.me.get('paddle') - 320) < 8");
            ada.actions().keyDown(Keys.ARROW_RIGHT).perform();
            awaitInView(ada, "cabinet.world.me.get('paddle') === 1220");
            ada.actions().keyUp(Keys.ARROW_RIGHT).perform();
            ada.press("3");
            awaitInView(ada, "cabinet.world.me.get('mode') === 'nearly_out'");

            Set<Object> ballColumns = new HashSet<>();
            ada.until("the ball to be drawn in four places", () -> {
                Object column = ada.inView(BALL_ON_CANVAS);
                if (column != null) ballColumns.add(column);
                return ballColumns.size() >= 4;
            });
            ada.screenshot("breakout99");

            ada.phone();
            awaitInView(ada, FITS_A_PHONE);
            ada.screenshot("breakout99-phone");

            ada.phone(360, 540);
            awaitInView(ada, "innerHeight < 540 && document.querySelector('.main .board').clientWidth > 290");
            ada.screenshot("breakout99-short-phone");
            assertThat(ada.consoleErrors()).isEmpty();
        }
    }

    private static void awaitInView(Browser browser, String condition) {
        browser.until(condition, () -> Boolean.TRUE.equals(browser.inView("return " + condition)));
    }

    private static List<Object> textsInView(Browser browser, String selector) {
        return List.copyOf((List<?>) browser.inView(
                "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector));
    }
}
