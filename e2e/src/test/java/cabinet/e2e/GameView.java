package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.openqa.selenium.Dimension;

/** What tests of the bundled games do with the view in a browser. */
record GameView(Browser browser) {
    private static final int[][] PHONES = {{360, 640}, {640, 360}, {640, 320}};

    /** Runs a check at each size of phone, and gives it the size as a name. */
    void onEachPhone(Consumer<String> check) {
        for (int[] size : PHONES) {
            browser.phone(size[0], size[1]);
            browser.until("the new size", () -> browser.isTrue("innerHeight === " + size[1]));
            Dimension frame = browser.find(".stage iframe").getSize();
            browser.awaitInView("Math.hypot(cabinet.screen.width - %d, cabinet.screen.height - %d) < 2"
                    .formatted(frame.width, frame.height));
            check.accept(size[0] + "x" + size[1]);
        }
    }

    /** The text that shows in each element that matches, with single spaces. */
    List<String> texts(String selector) {
        var texts = (List<?>) browser.inView("""
                return [...document.querySelectorAll(arguments[0])]
                  .filter((each) => each.checkVisibility())
                  .map((each) => each.innerText.replace(/\\s+/g, " ").trim());
                """, selector);
        return texts.stream().map(String::valueOf).toList();
    }

    void awaitTexts(String selector, String... expected) {
        await().pollInSameThread()
                .atMost(Duration.ofSeconds(40))
                .untilAsserted(() -> assertThat(texts(selector)).as(selector).containsExactly(expected));
    }

    /**
     * Adds records to every update from now on, for a crowded moment that play would reach only by rare luck.
     *
     * @param records a script's expression for {@code [entity, component, value]} triples, which may use {@code world}
     */
    void pin(String records) {
        browser.inView("""
                const { world } = cabinet;
                const pinned = (%s).map(([{ id }, component, value]) => ({ entity: id, component, value }));
                const apply = world.apply.bind(world);
                world.apply = (update) => apply({ ...update, records: [...update.records, ...pinned] });
                world.apply({ tick: world.hostTick, records: [], events: [] });
                """.formatted(records));
    }

    /** Waits for the end, and goes from the result to the replay, which is paused at its start. */
    void openReplay() {
        browser.open(browser.find(".result a[href^='#/result/']").getDomProperty("href"));
        browser.click("Enlarge");
        browser.awaitInView("window.cabinet?.role === 'replay' && cabinet.world.me");
    }

    void playReplayToItsEnd() {
        browser.click("Play");
        browser.awaitInView("cabinet.world.hostTick === "
                + browser.find(".replay [type=range]").getDomProperty("max"));
    }

    /** Lets go of the replay's slider where it is: the shortest seek there is. */
    void scrub() {
        browser.driver()
                .executeScript("document.querySelector('.replay [type=range]').dispatchEvent(new Event('input'))");
    }

    /** Puts fingers on the screen, at points of the page, or moves or lifts them. Chromium only. */
    void touch(String type, List<Map<String, Object>> fingers) {
        browser.devTools("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
    }
}
