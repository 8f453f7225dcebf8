package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.match.LiveMatch;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A room's shared screen, and reports of chat. */
class PartyTest extends ArcadeTest {
    private static final String REPORTS = "/api/admin/chat-reports";

    private String room;
    private String[] asOwner;

    @BeforeEach
    void createRoom() {
        open("party");
    }

    @Test
    void aScreenOpensAnEmptyRoomSeesItsOptionsChangeAndStartsIt() throws IOException {
        arcade.post(room + "/screen", "").refusal(403, "ownerKey");
        Admission place = arcade.client.screen(room.substring("/api/rooms/".length()), asOwner[1]);
        assertThat(place.screen()).isTrue();
        Connection screen = arcade.client.connect(place, session -> {});
        arcade.send("PATCH", room, Map.of("options", Map.of("bonus", 7)), asOwner)
                .join();
        awaitOn(
                screen,
                session -> session.replica()
                        .entity(0)
                        .filter(world -> world.has("echo") && world.get("echo").equals(7))
                        .isPresent());
        assertThat(arcade.get(room).json().get("players")).isEmpty();

        join("Ada").leave().join();
        assertThat(join("Bob").admission().matchId()).isEqualTo(place.matchId());
        join("Cy");
        screen.with(session -> {
                    session.controls().send("go", true);
                    return true;
                })
                .join();
        Arcade.eventually()
                .until(() -> arcade.get(room).json().get("state").asText().equals("running"));
    }

    @Test
    void onlyTheOwnerIsToldASecretOptionAlsoWhileItsGameIsDisabled() {
        Map<String, Object> chosen = Map.of("options", Map.of("bonus", 7, "words", "walrus"));
        assertThat(arcade.send("PATCH", room, chosen, asOwner).join().text()).contains("walrus");
        assertThat(arcade.get(room, asOwner).text()).contains("walrus");
        assertThat(arcade.get(room).json().get("options")).hasToString("{\"bonus\":7}");
        assertThat(arcade.get(room, "Cabinet-Room-Key", "a guess").text()).doesNotContain("walrus");

        arcade.post("/api/admin/plugins/test-games/disable", "", Arcade.AS_ADMIN);
        try {
            assertThat(arcade.get(room).text()).doesNotContain("walrus");
            assertThat(arcade.get(room, asOwner).text()).contains("walrus");
        } finally {
            arcade.post("/api/admin/plugins/test-games/enable", "", Arcade.AS_ADMIN);
        }
    }

    @Test
    void aGameWithoutAScreenSaysSo() {
        open("duel");
        arcade.post(room + "/screen", "", asOwner).refusal(400, "has no shared screen");
    }

    @Test
    void aReportHasWhatItsReporterWasShownAndAnErasureReachesIt() throws IOException {
        Connection ada = join("Ada");
        Connection bob = join("Bob");
        Connection eve = join("Eve");
        say(ada, "hello", 1);
        say(ada, "psst", 2);
        say(eve, "<b>Ada</b> smells", 3);
        say(bob, "rude", 4);

        report(bob, 2).refusal(404, "no player has said this line to you");
        report(bob, 99).refusal(404, "no player has said");
        assertThat(List.of(report(bob, 3).status(), report(ada, 3).status())).containsOnly(204);
        assertThat(reports()).singleElement().satisfies(report -> {
            assertThat(report.at("/reporter/name").asText()).isEqualTo("Bob");
            assertThat(report.findValuesAsText("text")).containsExactly("hello", "<b>Ada</b> smells", "rude");
            assertThat(report.findValuesAsText("reported")).containsExactly("false", "true", "false");
        });
        assertThat(arcade.get(REPORTS).status()).isEqualTo(401);

        erase("ada");
        assertThat(reports().findValuesAsText("text")).containsExactly("<b>*</b> smells", "rude");
        report(bob, 1).refusal(404, "no player has said");
        erase("Eve");
        assertThat(reports()).isEmpty();
    }

    private void open(String gameType) {
        JsonNode created =
                arcade.post("/api/rooms", Map.of("gameType", gameType)).json();
        room = "/api/rooms/" + created.get("code").asText();
        asOwner = new String[] {"Cabinet-Room-Key", created.get("ownerKey").asText()};
    }

    private Connection join(String name) throws IOException {
        Connection seat = arcade.client.connect(
                arcade.post(room + "/join", Map.of("name", name, "protocol", 2)).admission(), session -> {});
        awaitOn(seat, session -> session.replica().me().isPresent());
        return seat;
    }

    private void say(Connection speaker, String text, int expectedId) {
        speaker.with(session -> {
                    session.controls().say("everyone", text);
                    return true;
                })
                .join();
        LiveMatch match =
                arcade.host.matches().find(speaker.admission().matchId()).orElseThrow();
        Arcade.eventually()
                .until(() -> match.ask(played -> played.chat()
                                        .seenBy(played.world().players().get(0))
                                        .size())
                                .join()
                        == expectedId);
    }

    private Arcade.Reply report(Connection reporter, int line) {
        return arcade.post(
                "/api/chat-reports", Map.of("ticket", reporter.admission().ticket(), "line", line));
    }

    private JsonNode reports() {
        return arcade.get(REPORTS, Arcade.AS_ADMIN).json();
    }

    private void erase(String player) {
        assertThat(arcade.post("/api/admin/erasures", Map.of("player", player), Arcade.AS_ADMIN)
                        .status())
                .isEqualTo(200);
    }
}
