package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sparkfield on a phone: two thumbs, the shop, and an arena that goes from under its player. */
class ArenaTest {
    @TempDir
    Path folder;

    private RunningHost host;

    @AfterEach
    void stop() {
        if (host != null) host.close();
    }

    @Test
    void aPlayerKeepsWhatTheyEarnedWhenTheirArenaCannotBeResumed() throws IOException {
        try (Browser phone = new Browser().phone()) {
            host = RunningHost.start(folder);
            phone.startOver(host.url() + "/");
            assertThat(phone.texts("[data-game=sparkfield] .button")).doesNotContain("Host on this TV");
            phone.quickPlay("sparkfield", "Ada");
            phone.awaitPlay();
            phone.awaitInView("cabinet.world.me.has('at')");
            GameView view = new GameView(phone);
            int inward = (Boolean) phone.inView("return cabinet.world.me.get('at').x < 6000") ? 130 : 40;
            view.touch(
                    "touchStart", List.of(Map.of("x", inward, "y", 632, "id", 1), Map.of("x", 250, "y", 540, "id", 2)));
            phone.awaitInView(
                    "cabinet.world.me.get('reloaded').laser > 0 && cabinet.world.me.get('reloaded').rocket > 0");
            phone.awaitInView("cabinet.world.me.get('purse').best > 0");
            phone.screenshot("sparkfield-thumbs");
            view.touch("touchEnd", List.of());
            phone.inView("document.querySelector('.purse').click()");
            view.onEachPhone(size ->
                    Layout.ofView(phone).within(".shelf").touchTargets(36).assertSound("sparkfield-shop-" + size));
            phone.phone();

            for (boolean killed : List.of(false, true)) {
                long best = (long) phone.inView("return cabinet.world.me.get('purse').best");
                String before = arenaWithoutJournal();
                String port = Integer.toString(host.port());
                if (killed) host.close();
                else host.process().destroy();
                host.process().onExit().join();
                host = RunningHost.start(folder, "--port", port);
                phone.until(
                        "a fresh arena",
                        () -> host.get("/api/matches").findValuesAsText("state").equals(List.of("running")));
                phone.awaitPlay();
                phone.awaitInView("cabinet.world.me.get('purse')?.best >= " + best);
                assertThat(host.get("/api/matches").findValuesAsText("matchId")).doesNotContain(before);
            }

            phone.doubleClick("Leave");
            phone.awaitText(".result", "You played for");
            phone.find(".offers:not([inert])");
            Layout.ofPage(phone).within(".result").assertSound("sparkfield-stay");
            phone.until(
                    "the emptied arena to close", () -> host.get("/api/matches").isEmpty());
            phone.open(host.url() + "/#/matches");
            phone.until("three visits", () -> phone.texts(".match-list li").size() == 3);
            Layout.ofPage(phone).assertSound("sparkfield-stays");
        }
    }

    /** An erasure takes its journal, as age would. */
    private String arenaWithoutJournal() {
        JsonNode seat = host.post("/api/game-types/sparkfield/join", Map.of("name", "Passerby", "protocol", 2));
        host.post("/api/admin/erasures", Map.of("player", "Passerby"), "Authorization", "Bearer " + Jar.ADMIN_TOKEN);
        return seat.get("matchId").asText();
    }
}
