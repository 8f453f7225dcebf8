package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The checker finds each kind of fault, and lets pass what only looks like one. */
class LayoutTest {
    private static final String PAGE = """
            <meta name="viewport" content="width=device-width">
            <style>
              p, button { white-space: nowrap; font: 16px sans-serif }
              .short { overflow: hidden; text-overflow: ellipsis }
            </style>
            <div id="sound">
              <p class="short" style="width: 100px">A name that is far too long</p>
              <p style="width: 100px; overflow: auto">A table that scrolls sideways, and is wider than the screen is</p>
              <p hidden>Hidden</p>
              <p style="margin-top: 900px">Further down, <a href="#">a link</a></p>
              <button style="height: 30px">Fine</button>
            </div>
            <div id="faulty">
              <p>Under</p><p style="margin-top: -32px">Over</p>
              <p style="width: 30px; overflow: hidden">Clipped</p>
              <p class="short" style="width: 20px">Bartholomew</p>
              <p style="margin-left: -40px">Outside</p>
              <button style="width: 30px; height: 30px">Spilling</button><br>
              <button style="width: 60px; height: 19px; padding: 0">Low</button>
            </div>
            """;

    @Test
    void eachKindOfFaultIsFound() {
        try (var browser = new Browser().phone()) {
            browser.open("about:blank")
                    .driver()
                    .executeScript("document.write('<!doctype html>' + arguments[0])", PAGE);
            assertThat(Layout.ofPage(browser).within("#sound").faults()).isEmpty();
            assertThat(Layout.ofPage(browser).within("#faulty").faults())
                    .containsExactlyInAnyOrder(
                            "<p> \"Under\" overlaps <p> \"Over\"",
                            "<p> \"Clipped\" is clipped",
                            ".short <p> \"Bartholomew\" is cut to almost nothing",
                            "<p> \"Outside\" is outside the screen",
                            "<button> \"Spilling\" spills out of its control",
                            "<button> \"Low\" is too small to touch: 60 by 19");
        }
    }
}
