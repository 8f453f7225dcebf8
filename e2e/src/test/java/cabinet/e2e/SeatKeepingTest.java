package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What becomes of a seat when its tab is closed, its connection lost or its page clicked carelessly. */
class SeatKeepingTest extends BrowserScenario {
    private static final String[] AS_ADMIN = {"Authorization", "Bearer " + Jar.ADMIN_TOKEN};

    @Test
    void aRoomsLinkInANewTabLeadsBackToTheSeatBeforeDuringAndAfterPlay() {
        String link = ada.openRoom("race", "Ada");
        joinRoom(grace, link, "Cy");

        grace.newTab(true).phone().open(link).awaitText(".roster .tag", "you");
        assertThat(grace.texts(".roster bdi")).containsExactly("Ada", "Cy");
        ada.click("Start");
        grace.awaitPlay();
        grace.inView("cabinet.command('step', 2)");
        grace.awaitInView("cabinet.world.me.get('distance') === 2");

        grace.newTab(true).phone().open(link).awaitPlay();
        grace.awaitInView("cabinet.world.me.get('distance') === 2");

        ada.inView("cabinet.command('step', 9)");
        grace.find(".match[data-state=closed]");
        grace.newTab(true).phone().open(link).awaitText(".offers", "you are in");
        ada.click("Rematch");
        grace.awaitText(".roster .tag", "you");
        assertThat(grace.texts(".roster li:has(.warm) bdi")).containsExactly("Cy");
    }

    @Test
    void playInASecondTabMovesTheSeatThereAndTheFirstCanTakeItBack() {
        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        Object player = ada.inView("return cabinet.world.me.id");
        String first = ada.driver().getWindowHandle();

        ada.newTab(false).open(lobby).quickPlay("race", "Ada");
        ada.awaitPlay();
        assertThat(ada.inView("return cabinet.world.me.id")).isEqualTo(player);
        ada.driver().close();
        ada.driver().switchTo().window(first);
        ada.click("Play here");
        ada.awaitPlay();
        ada.inView("cabinet.command('step', 9)");
        ada.awaitText(".result h1", "You win!");
        expectRefusals(ada, 404);
    }

    @Test
    void aSpectatorOutlastsALongDropAndARematchAndALateOneGetsTheResult() throws IOException {
        String link = ada.openRoom("race", "Ada");
        grace.open(link).click("Just watch");
        ada.click("Start");
        grace.awaitPlay();
        String seats = "/api/admin/matches/" + matchIdOf(link) + "/seats";

        grace.setOffline(true);
        grace.awaitText(".banners", "this device is offline");
        ada.until("the spectator's place to lapse", () -> host.get(seats).size() == 1);
        grace.setOffline(false);
        ada.until("the spectator to be back", () -> host.get(seats).size() == 2);
        grace.awaitPlay();

        ada.inView("cabinet.command('step', 9)");
        grace.awaitText(".offers", "you will watch if");
        ada.click("Rematch");
        grace.awaitText(".masthead", "round 2");
        ada.click("Start");
        grace.awaitPlay();
        assertThat(grace.inView("return cabinet.role")).isEqualTo("spectator");
        assertThat(grace.consoleErrors()).allMatch(line -> line.matches("(?s).*(DISCONNECTED|status of 410).*"));
    }

    @Test
    void theWatchLinkOfAFinishedMatchLeadsToItsResult() {
        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        ada.inView("cabinet.command('step', 9)");
        String result = ada.find(".result a[href^='#/result/']").getDomProperty("href");
        ada.find(".match[data-state=closed]");

        grace.block("*/replay");
        grace.open(result.replace("/result/", "/watch/")).awaitText(".record .standings", "Ada");
        assertThat(grace.find(".record input").getDomProperty("value")).isEqualTo(result);
        grace.awaitText("[role=status]", "The host cannot be reached");
        grace.block();
        grace.find(".replay");
        assertThat(grace.consoleErrors()).allMatch(line -> line.matches("(?s).*(BLOCKED|status of 404).*"));
    }

    @Test
    void aRequestThatFailsIsTriedAgainAndItsMessageGoes() {
        ada.driver().executeScript("""
                new MutationObserver(() => (window.sawBusy = true))
                  .observe(document.querySelector("[data-game=race] .play"), { attributeFilter: ["aria-busy"] });""");
        ada.block("*/join", "*/healthz");
        ada.pressPlay("race", "Ada");
        ada.awaitText(".notice", "The host cannot be reached");
        assertThat(ada.isTrue("sawBusy && !document.querySelector('[aria-busy]')"))
                .isTrue();
        ada.block();
        ada.until("the message to go", () -> ada.texts(".notice").isEmpty());

        ada.quickPlay("race", "Ada");
        ada.awaitPlay();
        Object player = ada.inView("return cabinet.world.me.id");
        ada.block("*/schema/*");
        ada.driver().navigate().refresh();
        ada.awaitText(".banners", "The host will be right back");
        ada.block();
        ada.awaitPlay();
        assertThat(ada.inView("return cabinet.world.me.id")).isEqualTo(player);
        assertThat(ada.texts(".notice")).isEmpty();
        assertThat(ada.consoleErrors()).allMatch(line -> line.contains("BLOCKED"));
    }

    @Test
    void aBrowserThatBlocksStoragePlaysAllTheSame() {
        ada.newTab(true).devTools("Page.addScriptToEvaluateOnNewDocument", Map.of("source", """
                for (const name of ["localStorage", "sessionStorage"]) {
                  Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
                }"""));
        try {
            ada.open(lobby).openRoom("race", "Ada");
            ada.click("Start");
            ada.awaitPlay();
            ada.inView("cabinet.command('step', 9)");
            ada.awaitText(".standings .mine", "Ada");
        } finally {
            ada.newTab(true).desktop();
        }
    }

    @Test
    void aDoubleClickRemovesOneGuest() {
        String link = ada.openRoom("race", "Ada");
        for (String name : List.of("Bob", "Cy")) {
            host.post("/api/rooms/" + codeOf(link) + "/join", Map.of("name", name, "protocol", 2));
        }
        ada.awaitText(".roster bdi", "Cy");

        ada.doubleClick("Remove Bob");
        ada.click("Copy link");

        assertThat(host.get("/api/rooms/" + codeOf(link)).get("players").findValuesAsText("name"))
                .containsExactly("Ada", "Cy");
    }

    @Test
    void theClicksOfPlayDoNotPressTheResultCardAndTheBarGivesTheKeyboardBack() {
        ada.quickPlay("probe", "Ada");
        ada.awaitPlay();
        ada.actions().click(ada.find(".bar .title")).keyDown(Keys.UP).perform();
        ada.awaitInView("cabinet.world.me.get('waving')");
        ada.actions().keyUp(Keys.UP).perform();

        ada.driver().executeScript("""
                new MutationObserver(() => {
                  const offers = document.querySelector(".offers");
                  if (offers) window.bornInert ??= offers.inert;
                }).observe(document.body, { childList: true, subtree: true });""");
        ada.inView("cabinet.command('step', 9)");
        ada.click("Play again");
        assertThat(ada.isTrue("bornInert")).isTrue();
    }

    @Test
    void aBannedPlayerIsToldSoInTheirOwnTimeAndNotOfferedAnotherGame() {
        ada.devTools("Emulation.setTimezoneOverride", Map.of("timezoneId", "Asia/Kathmandu"));
        String link = ada.openRoom("race", "Mal");
        ada.click("Start");
        ada.awaitPlay();
        JsonNode identity =
                host.get("/api/admin/matches/" + matchIdOf(link) + "/seats").at("/0/identity");
        JsonNode ban = host.post("/api/admin/bans", Map.of("identity", identity, "minutes", 60), AS_ADMIN);
        String localTime = DateTimeFormatter.ofPattern("h:mm", Locale.ROOT)
                .format(Instant.parse(ban.get("expiresAt").asText()).atZone(ZoneId.of("Asia/Kathmandu")));

        ada.awaitText(".lost", "An admin has banned you from this host until");
        assertThat(ada.texts(".lost p").get(0)).contains(localTime);
        assertThat(ada.texts(".offers > *")).containsExactly("Lobby");
        ada.click("Lobby");
        ada.pressPlay("race", "Mal");
        ada.awaitText(".notice", localTime);
        assertThat(ada.consoleErrors()).allMatch(line -> line.matches(".*status of (410|403).*"));
    }

    private String matchIdOf(String link) {
        return host.get("/api/rooms/" + codeOf(link)).get("matchId").asText();
    }
}
