package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Sketchy on a TV and a phone, with its chat. */
class PartyGameTest {
    @Test
    void aTvOpensTheRoomAndPhonesDrawGuessMuteAndReport(@TempDir Path folder) throws IOException {
        try (RunningHost host = RunningHost.start(folder);
                Browser tv = new Browser();
                Browser phone = new Browser().phone()) {
            phone.startOver(host.url() + "/");
            phone.until(
                    "five pictures",
                    () -> phone.isTrue(
                            "[...document.querySelectorAll('.cabinet img')].filter((each) => each.naturalWidth > 0).length === 5"));
            Layout.ofPage(phone).stacked(".name-field *").assertSound("lobby-five-games-phone");
            assertThat(
                            phone.isTrue(
                                    "document.querySelector('.cabinet:last-of-type .play').getBoundingClientRect().bottom < 2 * innerHeight"))
                    .isTrue();
            tv.startOver(host.url() + "/");
            tv.screenshot("lobby-five-games");

            tv.doubleClick("Host on this TV");
            tv.find(".room-side .ticket img");
            tv.driver().navigate().refresh();
            tv.awaitInView("window.cabinet?.role === 'screen'");
            tv.type("textarea", "Café au lait\n");
            tv.press(Keys.TAB);
            String link = tv.find(".invitation input").getDomProperty("value");

            phone.open(link.replace("/room/", "/screen/")).awaitText(".settings", "Rounds");
            assertThat(phone.texts(".settings").get(0)).doesNotContain("words");
            tv.driver().navigate().refresh();
            assertThat(tv.find("textarea").getDomProperty("value")).isEqualTo("Café au lait\n");
            phone.type("#name", "Ada");
            phone.click("Take a seat");
            Sketchers.press(phone, "Purple");
            Sketchers.drawAHouse(phone);
            tv.awaitInView("cabinet.world.get('picture')?.length > 1");

            try (Sketchers others = new Sketchers(host, BrowserScenario.codeOf(link))) {
                others.joinReady("Bob", "<i>Cy</i>");
                tv.awaitText(".roster", "<i>Cy</i>");
                tv.screenshot("sketchy-tv-waiting");
                Layout.ofPage(phone).assertSound("sketchy-phone-waiting");
                Sketchers.press(phone, "I am ready");
                phone.awaitInView("document.querySelector('.choice')");
                phone.screenshot("sketchy-phone-choosing");
                Sketchers.press(phone, "Café au lait");
                Sketchers.drawAHouse(phone);
                new GameView(phone)
                        .onEachPhone(
                                size -> Layout.ofView(phone).touchTargets(36).assertSound("sketchy-drawing-" + size));
                phone.phone();
                others.say("Bob", "CAFEAULAIT");
                tv.awaitText(".chat li", "Bob got it!");
                others.say("<i>Cy</i>", "<b>rubbish</b>");
                tv.awaitText(".chat li", "<b>rubbish</b>");
                assertThat(tv.texts(".chat").get(0) + tv.inView("return document.body.innerText"))
                        .doesNotContainIgnoringCase("lait");
                tv.screenshot("sketchy-tv-drawing");
                tv.click("Room");
                tv.find(".room-side.open .ticket img");
                tv.screenshot("sketchy-tv-latecomers");
                tv.click("Room");
                Sketchers.press(tv, "Skip this drawing");
                tv.awaitText(".chat li", "It was “Café au lait”.");
                tv.screenshot("sketchy-tv-reveal");

                reportAndMute(phone);
                phone.awaitInView("cabinet.world.get('turn')?.artist > cabinet.world.me?.id");
                others.act("Bob", controls -> controls.send("choose", 0));
                phone.awaitInView("cabinet.world.get('turn').stage === 'drawing'");
                phone.type(".chat input", "no idea" + Keys.ENTER);
                tv.awaitText(".chat li", "Ada no idea");
                Layout.ofPage(phone).assertSound("sketchy-phone-guessing");
            }
            assertThat(phone.consoleErrors()).isEmpty();
            assertThat(tv.consoleErrors()).isEmpty();

            tv.open(host.url() + "/admin/#/reports");
            tv.type("input[type=password]", Jar.ADMIN_TOKEN + Keys.ENTER);
            tv.awaitText(".chat-report mark", "<b>rubbish</b>");
            tv.screenshot("admin-reports");
            Layout.ofPage(tv.phone()).assertSound("admin-reports-phone");
            tv.doubleClick("Dismiss");
            tv.awaitText(".empty", "No line of chat");
            assertThat(tv.texts(".notice")).isEmpty();
        }
    }

    private static void reportAndMute(Browser phone) {
        phone.click("<i>Cy</i>");
        phone.doubleClick("Report");
        phone.awaitText(".remedies", "have been sent");
        phone.screenshot("chat-remedies-phone");
        phone.click("Mute them");
        phone.driver().navigate().refresh();
        phone.awaitText(".chat li", "Bob got it!");
        assertThat(phone.texts(".chat li")).noneMatch(line -> line.contains("rubbish"));
        phone.click("Unmute <i>Cy</i>");
        phone.awaitText(".chat li", "rubbish");
    }
}
