package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.support.ui.Select;

class LobbyTest extends BrowserScenario {
    private static final String MARKUP = "<img src=x onerror=a()>";

    @Test
    void aNameAndPlayLeadToAFullMatchThatOthersSeeAndWatch() {
        assertThat(ada.isTrue("isSecureContext")).isFalse();
        ada.quickPlay("breakout99", MARKUP);
        ada.find(".filling .countdown");
        assertThat(ada.texts(".filling .rules li")).isNotEmpty();
        assertThat(ada.texts(".who")).containsExactly(MARKUP);
        ada.screenshot("filling-desktop");

        grace.awaitText(".now-playing a", "Breakout 99");
        assertFitsItsWidth(grace);
        grace.screenshot("lobby-phone");
        ada.awaitPlay();
        ada.until(
                "99 players",
                () -> ada.inView("return cabinet.world.players.length").equals(99L));
        grace.awaitText(".now-playing a", "Breakout 99live");
        grace.driver()
                .findElement(By.xpath("//a[contains(., 'Breakout 99live')]"))
                .click();
        grace.awaitPlay();
        assertThat(grace.inView("return cabinet.role")).isEqualTo("spectator");
        grace.awaitText(".follow option", MARKUP);
        grace.until("everyone to be listed", () -> grace.texts(".follow option").size() == 99);
        var picker = new Select(grace.find(".follow select"));
        picker.selectByIndex(40);
        long chosen = Long.parseLong(grace.find(".follow option:nth-child(41)").getDomProperty("value"));
        grace.until(
                "the view to follow",
                () -> grace.inView("return cabinet.world.me.id").equals(chosen));
        assertThat(grace.texts("img")).isEmpty();
        ada.screenshot("match-desktop");
        grace.screenshot("spectator-phone");
    }

    @Test
    void playAndWhatIsBeingPlayedAreOnTheFirstScreen() {
        try {
            grace.phone(360, 540).find(".play");
            grace.until(
                    "Play to be in sight",
                    () -> grace.isTrue("innerHeight === 540 && ['.play', '.now-playing'].every((each) =>"
                            + " document.querySelector(each).getBoundingClientRect().bottom + scrollY <= 540)"));
            Layout.ofPage(grace).stacked(".name-field > *").assertSound("lobby-short-phone");
            ada.screenshot("lobby-desktop");
        } finally {
            grace.phone();
        }
    }

    @Test
    void aWholeMatchIsPlayedByKeyboardAlone() {
        ada.driver().navigate().refresh();
        ada.until("the name to have the keyboard", () -> ada.isTrue("document.activeElement.id === 'name'"));
        ada.press("Ada");
        tabTo("[data-game=race] input");
        ada.press("5", Keys.ENTER);
        ada.awaitPlay();

        ada.press(Keys.ESCAPE);
        ada.until("the bar to have the keyboard", () -> ada.isTrue("document.activeElement.matches('.bar')"));
        ada.press(Keys.ESCAPE);
        ada.awaitPlay();

        // The generic view: past the wave's box and button, to the step.
        ada.press(Keys.TAB, Keys.TAB, Keys.TAB, "4", Keys.ENTER);
        ada.awaitText(".result h1", "You win!");
        assertThat(ada.texts(".standings .mine td")).containsExactly("1", "Adayou", "9");
        assertThat(ada.texts(".standings .tag")).containsExactly("you", "bot", "bot");

        tabTo(".result .primary");
        ada.press(Keys.ENTER);
        ada.until("the result to go", () -> ada.texts(".result").isEmpty());
        ada.awaitPlay();
        ada.insideView(() -> {
            ada.awaitText(".entities section:first-child dd", "5");
            return null;
        });
    }

    @Test
    void aReloadAndADroppedSocketResumeTheSameSeat() {
        ada.driver().executeScript(RECORD_SOCKETS);
        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        Object player = ada.inView("return cabinet.world.me.id");

        ada.driver().executeScript("sockets.at(-1).close()");
        ada.inView("cabinet.command('step', 2)");
        ada.until("a second socket", () -> ada.isTrue("sockets.length > 1"));
        ada.find(".match[data-state=connected]");

        ada.until(
                "the step",
                () -> ada.inView("return cabinet.world.me.get('distance')").equals(2L));
        ada.driver().navigate().refresh();
        ada.awaitPlay();
        assertThat(ada.inView("return [cabinet.world.me.id, cabinet.world.me.get('distance')]"))
                .isEqualTo(List.of(player, 2L));

        ada.inView("cabinet.command('step', 7)");
        ada.awaitText(".result h1", "You win!");
        ada.find(".match[data-state=closed]");
        ada.driver().navigate().refresh();
        ada.awaitText(".result h1", "You win!");
        expectRefusals(ada, 410);
    }

    @Test
    void aSeatTakenOverByAnotherTabSaysSo() {
        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        Object storage = ada.driver().executeScript("return {...sessionStorage}");
        grace.driver().executeScript("Object.assign(sessionStorage, arguments[0])", storage);
        grace.open("about:blank").open(ada.driver().getCurrentUrl()).awaitPlay();
        ada.awaitText(".lost", "Another tab or device took over this seat.");
        assertThat(grace.inView("return cabinet.world.me.get('player').name")).isEqualTo("Ada");
        expectRefusals(ada, 404);
    }

    @Test
    void aFaultInTheGameIsNamedAsTheEnd() {
        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        ada.inView("cabinet.command('trip', true)");
        ada.awaitText(".result", "A fault in the game ended the match.");
    }

    @Test
    void aMatchStoppedWhileFillingSaysSoAndMissesNoStandings() {
        ada.quickPlay("breakout99", "Ada");
        ada.find(".filling");
        for (var match : host.get("/api/matches")) {
            String stop = "/api/admin/matches/" + match.get("matchId").asText() + "/stop";
            host.send("POST", stop, null, "Authorization", "Bearer " + Jar.ADMIN_TOKEN);
        }
        ada.awaitText(".result", "An admin stopped the match.");
        ada.until(
                "the result to be asked for",
                () -> ada.isTrue("performance.getEntries().some(({ name }) => name.endsWith('/result'))"));
        ada.find(".match[data-state=closed]");
        assertThat(ada.texts(".result .notice")).isEmpty();
        assertThat(ada.consoleErrors()).allMatch(line -> line.matches(".*/(rejoin .* 410|result .* 404) .*"));
    }

    @Test
    void aRoomIsJoinedRunAndPlayedAgain() {
        String link = ada.openRoom("race", "Ada");
        assertThat(link).matches(lobby + "#/room/\\w{6}");
        ada.until("the QR code", () -> ada.isTrue("document.querySelector('.ticket img').naturalWidth > 0"));
        grace.type(".code-field", link.substring(link.length() - 6).toLowerCase(Locale.ROOT) + Keys.ENTER);
        grace.find(".room");
        grace.type("#name", "Ada");
        grace.click("Take a seat");
        ada.awaitText(".roster bdi", "Ada (2)");

        ada.find(".settings [type=number]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "3");
        ada.find(".settings [type=checkbox]").click();
        grace.until("the settings", () -> grace.texts(".settings dd").equals(List.of("3", "no")));
        assertThat(grace.texts(".rules li")).containsExactly("Step over the line <b>first</b>.");
        assertThat(grace.texts(".room button")).doesNotContain("Start", "Remove");
        assertFitsItsWidth(grace);
        ada.screenshot("room-desktop");
        grace.screenshot("room-phone");

        ada.click("Start");
        grace.awaitPlay();
        grace.inView("cabinet.command('step', 3)");
        grace.awaitText(".result h1", "You win!");
        ada.awaitText(".result h1", "2nd place");
        assertThat(ada.texts(".standings bdi")).containsExactly("Ada (2)", "Ada");

        ada.click("Rematch");
        grace.awaitText(".masthead", "round 2");
        ada.until("both to be back", () -> ada.texts(".roster bdi").size() == 2);
        grace.awaitText(".roster .tag", "you");
        ada.click("Start");
        ada.awaitPlay();
        ada.inView("cabinet.command('step', 3)");
        grace.awaitText(".result h1", "2nd place");
        assertThat(grace.texts(".standings bdi")).containsExactly("Ada", "Ada (2)");
    }

    @Test
    void namesakesKeepTheirNumbersInARematch() {
        String link = ada.openRoom("race", "Ada");
        joinRoom(grace, link, "Ada");
        ada.click("Give up my seat");
        ada.until("one player", () -> ada.texts(".roster bdi").size() == 1);
        ada.click("Start");
        grace.awaitPlay();
        grace.inView("cabinet.command('step', 9)");
        ada.click("Rematch");
        grace.awaitText(".masthead", "round 2");
        grace.awaitText(".roster .tag", "you");
        assertThat(grace.texts(".roster bdi")).containsExactly("Ada (2)");
    }

    @Test
    void aRemovedPlayerIsToldAndKeptOutUntilTheCreatorUndoesIt() {
        joinRoom(grace, ada.openRoom("race", "Ada"), MARKUP);
        ada.click("Remove " + MARKUP);
        grace.awaitText(".lost", "The room's creator removed you from the room.");
        expectRefusals(grace, 410);
        ada.until("one player", () -> ada.texts(".roster bdi").equals(List.of("Ada")));

        grace.click("Back to the room");
        grace.click("Take a seat");
        grace.awaitText(".notice", "removed");
        expectRefusals(grace, 403);

        ada.screenshot("room-removed");
        ada.click("Let " + MARKUP + " back in");
        grace.until("the refusal to go", () -> grace.texts(".notice").isEmpty());
        grace.click("Take a seat");
        grace.awaitText(".roster .tag", "you");
    }

    @Test
    void aRoomSurvivesItsCreatorsReloadAndIsWatchedByItsLink() {
        String link = ada.openRoom("race", "Ada");
        ada.awaitText(".roster .tag", "you");
        ada.driver().navigate().refresh();
        ada.awaitText(".roster .tag", "you");
        grace.open(link).click("Just watch");
        ada.click("Start");
        ada.awaitPlay();
        grace.awaitPlay();
        assertThat(ada.inView("return cabinet.canPlayAgain")).isEqualTo(false);
        ada.inView("cabinet.command('step', 9)");
        grace.awaitText(".standings tr:first-child bdi", "Ada");
        assertThat(grace.texts(".standings .mine")).isEmpty();
    }

    @Test
    void aWrongCodeIsExplained() {
        grace.open(lobby + "#/room/AAAAAA").awaitText(".doorway .notice", "room");
        expectRefusals(grace, 404);
    }

    @Test
    void aLinkToAGameThatIsNotInstalledIsExplained() {
        grace.open(lobby + "#/play/chess").awaitText(".doorway .notice", "no game called \"chess\"");
    }

    @Test
    void aViewGetsInputAndSettingsButNothingOfThePage() {
        ada.quickPlay("probe", "Ada");
        ada.awaitPlay();
        // The view's own button has the focus, as it would after a click.
        ada.inView("document.querySelector('button').focus()");
        ada.actions().keyDown(Keys.UP).perform();
        ada.until(
                "the wave",
                () -> ada.inView("return cabinet.world.me.get('waving')").equals(true));
        ada.actions().keyUp(Keys.UP).click(ada.find(".stage iframe")).perform();
        ada.until("the click", () -> ada.inView("return probe.presses").equals(1L));

        assertThat(ada.inView("""
                        return [() => localStorage, () => document.cookie, () => parent.location.href].map((reach) => {
                          try { return reach(); } catch (error) { return error.name; }
                        })""")).isEqualTo(List.of("SecurityError", "SecurityError", "SecurityError"));
        String stored = (String) ada.driver().executeScript("return JSON.stringify([localStorage, sessionStorage])");
        var secrets = Pattern.compile("\\b[0-9a-f]{32}\\b")
                .matcher(stored)
                .results()
                .map(MatchResult::group)
                .toList();
        assertThat(secrets).hasSizeGreaterThanOrEqualTo(2);
        assertThat((String)
                        ada.inView("return probe.heard.join() + JSON.stringify(cabinet.schema) + document.referrer"))
                .contains("waving")
                .doesNotContain(secrets);

        ada.inView("probe.port.postMessage({type: 'command', name: 'step', value: 100})");
        ada.awaitText(".banners", "step must be from 1 to 9, not 100");

        ada.inView("cabinet.settings.set('colour', 'red')");
        ada.click("Mute");
        ada.until("the mute", () -> ada.inView("return cabinet.audio.muted").equals(true));
        ada.driver().navigate().refresh();
        ada.awaitPlay();
        assertThat(ada.inView("return [cabinet.settings.get('colour'), cabinet.audio.muted]"))
                .isEqualTo(List.of("red", true));

        assertThat(ada.consoleErrors()).isEmpty();
        ada.inView("probe.fault = 'a fault <i>in</i> the view'");
        ada.awaitText(".banners", "a fault <i>in</i> the view");
        assertThat(ada.consoleErrors()).singleElement().asString().contains("probe.js");

        ada.inView("setTimeout(cabinet.leave, 100)");
        ada.find(".home");
    }

    @Test
    void theFrameIsSandboxedEvenWhenOpenedDirectly() {
        assertThat(ada.open(lobby + "frame.html").isTrue("origin === 'null'")).isTrue();
    }

    @Test
    void theDocumentedBytesCheckTheSdkInChromium() throws Exception {
        String runner = Files.readString(Path.of("../web/test/vectors.js")).replace("export ", "");
        var checks = (List<?>) ada.driver()
                .executeScript(
                        runner + "return runVectors(JSON.parse(arguments[0]), arguments[1])",
                        Files.readString(Path.of("../docs/vectors.json")),
                        lobby + "sdk/");
        assertThat(checks).hasSizeGreaterThan(40).allSatisfy(each -> {
            var check = (Map<?, ?>) each;
            assertThat(check.get("actual")).as("%s", check.get("name")).isEqualTo(check.get("expected"));
        });
    }

    private void tabTo(String selector) {
        ada.find(selector);
        ada.until("Tab to reach " + selector, () -> {
            ada.press(Keys.TAB);
            return ada.isTrue("document.activeElement.matches('" + selector + "')");
        });
    }

    private static final String RECORD_SOCKETS = """
            globalThis.sockets = [];
            globalThis.WebSocket = class extends WebSocket {
              constructor(url) {
                super(url);
                if (!url.endsWith("/live")) sockets.push(this);
              }
            };""";
}
