package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.plugin.PluginPacker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.support.ui.Select;

/** A team game from the waiting room to the list of matches, on a desk and on a phone with the longest names. */
class TeamPagesTest extends BrowserScenario {
    private static final String LONG_NAME = "Wilhelmina Wolfeschlegel";

    @BeforeAll
    void install() throws IOException {
        PluginPacker.pack(Path.of("src/test/resources/tug"), folder.resolve("data/plugins/tug.zip"));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> host.get("/api/game-types").findValuesAsText("id").contains("tug"));
        grace.phone(360, 640);
    }

    @Test
    void friendsPickOneTeamWinByItsScoreAndKeepItInTheRematch() {
        String link = grace.openRoom("tug", LONG_NAME);
        joinRoom(ada, link, LONG_NAME.toUpperCase(Locale.ROOT).replace(' ', 'W'));
        ada.awaitText("[data-team=Blue] .tag", "you");
        grace.find(".settings [type=number]").sendKeys(Keys.chord(Keys.CONTROL, "a"), "5", Keys.TAB);
        ada.awaitText(".rules", "First to 5 wins.");
        grace.click("Join Blue");
        ada.until("both on Blue", () -> ada.texts("[data-team=Blue] li").size() == 2);
        Layout.ofPage(grace).assertSound("teams-room-phone");
        ada.screenshot("teams-room");

        grace.click("Start");
        ada.awaitPlay();
        ada.inView("cabinet.command('score', [2, 3])");
        grace.awaitText(".result h1", "Blue wins 3-2");
        ada.awaitText(".verdict p", "Your team, Blue, won.");
        assertThat(ada.texts(".podium bdi")).containsExactly("Blue", "Red");
        grace.find(".offers:not([inert])");
        Layout.ofPage(grace).within(".card").assertSound("teams-result-phone");
        Layout.ofPage(grace.phone(640, 320)).within(".card").assertSound("teams-result-sideways");
        grace.phone(360, 640);
        assertThat(
                        grace.isTrue(
                                "[...document.querySelectorAll('.standings')].every((box) => box.scrollWidth <= box.clientWidth)"))
                .isTrue();
        ada.screenshot("teams-result");

        grace.click("Rematch");
        grace.until(
                "both on Blue again", () -> grace.texts("[data-team=Blue] li").size() == 2);
        grace.find(".settings [type=checkbox]").click();
        ada.awaitText(".obstacle", "Everybody is on Blue");
        grace.click("Move " + ada.texts(".roster li:has(.warm) bdi").get(0) + " to Red");
        ada.until("the obstacle to go", () -> ada.texts(".obstacle").isEmpty());
        grace.click("Start");
        ada.awaitPlay();
        ada.inView("cabinet.command('score', [1, 1])");
        ada.awaitText(".result h1", "Draw 1-1");

        grace.open(lobby + "#/matches").awaitText(".match-list", "Draw 1-1");
        assertThat(grace.texts(".winners")).containsExactly("for BlueDraw 1-1", "for BlueBlue wins 3-2");
        Layout.ofPage(grace).assertSound("teams-list-phone");
        grace.find(".match-list li:last-child a").click();
        grace.awaitText(".record h2", "Blue wins 3-2");
        Layout.ofPage(grace).assertSound("teams-record-phone");
    }

    @Test
    void aLatecomerChoosesATeamAndWhoQuitIsNotOnThePodium() {
        String link = ada.openRoom("tug", "Ada");
        ada.click("Start");
        ada.awaitPlay();
        grace.open(link).type("#name", "Grace");
        new Select(grace.find("select[name=team]")).selectByVisibleText("Red");
        Layout.ofPage(grace).stacked(".name-field > *").assertSound("teams-latecomer-phone");
        grace.click("Take a seat");
        grace.awaitPlay();
        assertThat(grace.inView("return cabinet.world.me.get('player').team")).isEqualTo(0L);

        ada.startOver(lobby);
        joinRoom(grace, ada.openRoom("race", "Ada"), "Quitter");
        ada.click("Start");
        grace.awaitPlay();
        grace.inView("cabinet.command('step', 1)");
        grace.awaitInView("cabinet.world.me.get('distance') === 1");
        grace.click("Leave");
        ada.awaitInView("cabinet.world.players.some((each) => each.get('player').status === 'left')");
        ada.inView("cabinet.command('step', 9)");
        ada.awaitText(".standings", "Quitterdropped");
        assertThat(ada.texts(".podium bdi")).containsExactly("Ada", "Bot 1");
    }

    @Test
    void aWaitingRoomSaysWhenItsGameIsDisabledAndWhenItIsBack() {
        String[] asAdmin = {"Authorization", "Bearer " + Jar.ADMIN_TOKEN};
        ada.openRoom("tug", "Ada");
        host.post("/api/admin/plugins/tug/disable", null, asAdmin);
        ada.awaitText(".obstacle", "This game has been disabled");
        host.post("/api/admin/plugins/tug/enable", null, asAdmin);
        ada.click("Start");
        ada.awaitPlay();
    }
}
