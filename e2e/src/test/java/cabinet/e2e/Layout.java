package cabinet.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * Finds what is wrong with a layout as it is now: text, controls and pictures that overlap or lie outside the screen,
 * text that is clipped, cut to almost nothing or spills out of its control and, on a touch screen, controls too small
 * for a finger. It cannot see into a canvas.
 */
final class Layout {
    /** The least that WCAG 2.2 allows. */
    private static final int TOUCH_PIXELS = 24;

    private static final String NOTHING = ":not(*)";
    private static final String SCRIPT = read("/layout.js") + "return faults(arguments[0]);";

    private final Browser browser;
    private final boolean inView;
    private final Map<String, Object> rules =
            new HashMap<>(Map.of("root", "body", "solid", NOTHING, "stacked", NOTHING, "touchPixels", TOUCH_PIXELS));

    private Layout(Browser browser, boolean inView) {
        this.browser = browser;
        this.inView = inView;
        rules.put("mayScroll", !inView);
    }

    /** A page may scroll down, and a box in it either way. */
    static Layout ofPage(Browser browser) {
        return new Layout(browser, false);
    }

    /** A game must show everything without scrolling. */
    static Layout ofView(Browser browser) {
        return new Layout(browser, true);
    }

    /** Looks only inside these elements, such as a card that lies over the page. */
    Layout within(String selector) {
        rules.put("root", selector);
        return this;
    }

    /** These elements take up room though they may be empty, such as a box that a canvas draws in. */
    Layout solid(String selector) {
        rules.put("solid", selector);
        return this;
    }

    /** These elements are meant to overlap each other, such as the cards of a hand. */
    Layout stacked(String selector) {
        rules.put("stacked", selector);
        return this;
    }

    Layout touchTargets(int pixels) {
        rules.put("touchPixels", pixels);
        return this;
    }

    List<String> faults() {
        Object found = inView ? browser.inView(SCRIPT, rules) : browser.driver().executeScript(SCRIPT, rules);
        return ((List<?>) found).stream().map(String::valueOf).toList();
    }

    /** Gives a resize or an animation time to settle. Saves a screenshot of this name, pass or fail. */
    void assertSound(String name) {
        try {
            await().pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .untilAsserted(() -> assertThat(faults()).as(name).isEmpty());
        } finally {
            browser.screenshot(name);
        }
    }

    private static String read(String resource) {
        try {
            return IOUtils.resourceToString(resource, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
