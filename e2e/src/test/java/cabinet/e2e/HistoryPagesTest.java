package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.support.ui.Select;

/**
 * The history, the console and replays in Chromium. The first test needs a new host, and the third removes a plugin.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HistoryPagesTest {
    private static final String MARKUP = "<img src=x> Zoë";

    private Browser browser;
    private RunningHost host;
    private Racers racers;
    private String lobby;
    private String admin;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        browser = new Browser();
        host = RacePlugin.startHost(folder);
        racers = new Racers(host);
        lobby = "http://" + Browser.LAN_NAME + ":" + host.port() + "/";
        admin = lobby + "admin/#/";
        browser.open(admin).type("#token", Jar.ADMIN_TOKEN);
        browser.click("Sign in");
        browser.find(".menu");
    }

    @AfterEach
    void nothingWentWrongInTheConsole() {
        assertThat(browser.consoleErrors()).isEmpty();
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable part : new AutoCloseable[] {browser, racers, host}) {
            if (part != null) part.close();
        }
    }

    @Test
    @Order(1)
    void everyPageSaysWhenItHasNothingToShow() {
        visit(admin + "console", ".empty", "No match is being played", "console-empty");
        visit(admin + "history", ".empty", "No match has ended yet", "history-empty");
        visit(admin + "players", ".empty", "Nobody is banned", "players-empty");
        visit(admin + "storage", ".facts", "0 replays", "storage-empty");
        visit(lobby + "#/matches", ".empty", "will be listed here", "own-matches-empty");
        visit(lobby + "#/leaderboard", ".empty", "Nobody has finished", "leaderboard-empty");
        visit(lobby + "#/result/none", ".notice", "No match with this ID", "result-unknown");
        BrowserScenario.expectRefusals(browser, 404);
    }

    @Test
    @Order(3)
    void aPlayerFindsTheirMatchAndItsReplayStillPlaysOnceThePluginIsRemoved() {
        browser.startOver(lobby);
        browser.quickPlay("probe", MARKUP);
        browser.awaitPlay();
        browser.inView("cabinet.command('step', 9)");
        browser.awaitText(".offers a", "Replay");
        visit(lobby + "#/leaderboard/probe", ".leaders .mine", MARKUP, "leaderboard");
        visit(lobby + "#/matches", ".match-list", "1st", "own-matches");
        browser.find(".match-list a").click();
        browser.awaitText(".standings .mine", MARKUP);
        shoot("result");

        assertThat(host.send("DELETE", "/api/admin/plugins/race", null, "Authorization", "Bearer " + Jar.ADMIN_TOKEN)
                        .statusCode())
                .isBetween(200, 299);
        browser.driver().navigate().refresh();
        browser.click("Play");
        browser.awaitInView("globalThis.cabinet?.world.phase === 'ended' && cabinet.world.me.get('distance') === 9");

        visit(admin + "history?gameType=Probe", ".match-list", "Probe", "history-of-removed-game");
        browser.open(admin + "history?gameType=Prob").awaitText(".empty", "No game called \"Prob\" has been played");
        browser.open(admin + "history?playr=Ada").awaitText(".notice", "There is no filter \"playr\"");
        BrowserScenario.expectRefusals(browser, 400);
    }

    @Test
    void anAdminWatchesStepsInAndThenFindsWhatHappened() throws IOException {
        Connection seat = racers.start("breakout99", "Mallory");
        String matchId = seat.admission().matchId();
        for (int second = 0; second < 3; second++) racers.awaitReplay(seat);
        visit(admin + "console", ".live", "breakout99", "console");
        visit(admin + "console/" + matchId, ".systems", "paddles", "console-match");
        browser.click("Stop match");
        browser.confirm();
        assertThat(seat.parting().join().reason()).isEqualTo("stopped");
        browser.awaitText(".empty", "This match is over");
        BrowserScenario.expectRefusals(browser, 404);

        visit(admin + "history", ".match-list", "Breakout 99", "history");
        browser.until("the game types", () -> browser.isTrue("document.querySelector('datalist option') !== null"));
        browser.type("[name=gameType]", "Breakout 99");
        browser.type("[name=player]", "mallory");
        browser.click("Filter");
        browser.until("one match", () -> browser.texts(".match-list li").size() == 1);
        assertThat(browser.driver().getCurrentUrl()).endsWith("#/history?gameType=breakout99&player=mallory");
        browser.find(".match-list a").click();
        browser.awaitInView("globalThis.cabinet?.world.phase === 'running'");
        new Select(browser.find(".followed")).selectByVisibleText("Bot 7");
        browser.driver().executeScript("""
                const position = document.querySelector("[type=range]");
                position.value = position.max - 20;
                position.dispatchEvent(new Event("input"));
                document.querySelector(".replay").scrollIntoView();
                """);
        browser.awaitInView("cabinet.world.me.get('player').name === 'Bot 7' && cabinet.world.hostTick > 60");
        shoot("replay");
        browser.driver().executeScript("scrollTo(0, 0)");
        shoot("record");

        browser.click("Ban or erase");
        browser.awaitText(".chosen", "Mallory");
        browser.type("[name=identity]", "ab".repeat(16));
        browser.type("[name=address]", "192.0.2.0/24");
        browser.click("Ban");
        browser.confirm();
        browser.awaitText(".lines", "Guest abababab and everyone at 192.0.2.0/24");
        browser.click("Erase");
        browser.confirm();
        browser.awaitText("[role=status]", "Erased from 1 match.");
        shoot("players");
        browser.click("Lift");
        browser.awaitText(".empty", "Nobody is banned");
        visit(admin + "storage", ".facts", "kB a day", "storage");
    }

    @Test
    void anAdminIsToldWhomABanOfAnAddressWouldHitAndTheLogNamesThem() throws IOException {
        Connection nameless = racers.start("eights", "Nameless");
        Connection bystander = racers.start("snowfort", "Bystander");
        browser.open(admin + "console/" + nameless.admission().matchId()).click("Ban");
        browser.awaitText(".chosen", "along with everyone who shares it");
        browser.click("Ban");
        assertThat(browser.confirm())
                .contains("EVERYONE at 127.0.0.1", "Nameless (Crazy Eights)", "Bystander (Snowfort)");
        assertThat(bystander.parting().join().reason()).isEqualTo("banned");
        browser.awaitText(".lines", "Nameless and everyone at 127.0.0.1");

        browser.click("Lift");
        browser.awaitText(".empty", "Nobody is banned");
        visit(admin + "audit", ".audit", "Banned everyone at 127.0.0.1 for 1 hour: Nameless", "audit");
        browser.click("Nameless");
        browser.find(".filter [value=Nameless]");
    }

    @Test
    @Order(2)
    void aCrashIsShownWithItsFault() throws IOException {
        Connection seat = Racers.command(racers.start("race", "Clumsy"), "trip", true);
        assertThat(seat.parting().join().reason()).isEqualTo("crashed");
        visit(admin + "history/" + seat.admission().matchId(), ".notice", "tripped on purpose", "record-crashed");
    }

    @Test
    void aReplayShowsEachPlayerExactlyWhatTheyWereSentWhetherPlayedOrSought() throws IOException {
        Sightlines match = new Sightlines();
        browser.open(lobby).find(".home");

        Object json = match.replay.play(browser, match.replay.size(), Sightlines.DESCRIBE + """
                const [played, sought, heard] = [{}, {}, {}];
                for (const id of [1, 2, 3, 4]) {
                  [played[id], sought[id], heard[id]] = [{}, {}, []];
                  await playback.follow(id);
                  await playback.seek(0);
                  const stop = playback.subscribe(({ tick, events }) => {
                    played[id][tick] = describe();
                    heard[id].push(...events.map((event) => `${tick} ${event.entity} ${event.name} ${event.value}`));
                  });
                  await playback.run(true);
                  while (playback.playing) await playback.advance(0.37);
                  stop();
                  for (let tick = playback.last - 1; tick > 0; tick -= tick % 3 || 3) {
                    await playback.seek(tick);
                    sought[id][tick] = describe();
                  }
                }
                return JSON.stringify({ played, sought, heard });
                """);

        JsonNode seen = Json.MAPPER.readTree((String) json);
        match.held.forEach((player, ticks) -> ticks.forEach((tick, lines) -> {
            for (String how : List.of("played", "sought")) {
                assertThat(seen.at("/" + how + "/" + player + "/" + tick))
                        .as("%s to tick %d as player %d", how, tick, player)
                        .map(JsonNode::asText)
                        .isEqualTo(lines);
            }
        }));
        match.heard.forEach((player, events) -> assertThat(seen.at("/heard/" + player))
                .map(JsonNode::asText)
                .isNotEmpty()
                .isEqualTo(events));
        assertThat(seen.at("/played/1/1")).map(JsonNode::asText).contains("1 badge 7");
        assertThat(match.replay.play(
                        browser, match.replay.size() / 2, "await playback.seek(1e9); return replica.hostTick"))
                .satisfies(last -> assertThat((Long) last).isBetween(100L, 200L));
    }

    private void visit(String url, String selector, String text, String screenshot) {
        browser.open(url).awaitText(selector, text);
        shoot(screenshot);
    }

    private void shoot(String name) {
        browser.screenshot("records-" + name);
        browser.phone(360, 640);
        Layout.ofPage(browser).assertSound("records-" + name + "-phone");
        browser.desktop();
    }
}
