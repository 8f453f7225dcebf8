package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoomTeamsTest extends ArcadeTest {
    private String room;
    private String[] asOwner;

    @BeforeEach
    void createRoom() {
        JsonNode created = arcade.post("/api/rooms", Map.of("gameType", "doubles", "options", Map.of("bonus", 7)))
                .json();
        room = "/api/rooms/" + created.get("code").asText();
        asOwner = new String[] {"Cabinet-Room-Key", created.get("ownerKey").asText()};
    }

    @Test
    void twoFriendsBeatTheBotsAndTheResultSaysSoThroughEveryRoute() throws IOException {
        Connection ada = holding(1, join("Ada", null).admission());
        Connection bob = holding(2, join("Bob", null).admission());
        awaitTeams("Red", "Blue");
        move(1, "red", as("Bob"));
        arcade.post(room + "/start", "", asOwner);
        awaitEchoes(ada, 1, 2, 0, 0);
        end(ada);
        bob.parting().join();

        JsonNode result = arcade.get(room + "/result", as("Bob")).json();
        String teams = """
                [{"name":"Red","place":1,"score":3},{"name":"Blue","place":2,"score":0}]""";
        assertThat(result.get("teams")).hasToString(teams);
        assertThat(result.get("link").asText())
                .endsWith("/#/result/" + bob.admission().matchId());
        JsonNode line = arcade.get("/api/me/matches", as("Bob")).json().at("/items/0");
        assertThat(line.get("teams")).hasToString(teams);
        assertThat(line.get("winners")).hasToString("[\"Bob\",\"Ada\"]");
        assertThat(arcade.get("/api/admin/history/" + bob.admission().matchId(), Arcade.AS_ADMIN)
                        .json()
                        .get("teams"))
                .hasToString(teams);
    }

    @Test
    void onlyThePlayerAndTheCreatorMoveASeat() {
        join("Ada", "Blue").admission();
        join("Bob", "Blue").admission();

        move(0, "Red", as("Bob")).refusal(403, "only the player or the room's creator");
        move(0, "Green", asOwner).refusal(400, "must be one of Red, Blue");
        join("Cy", "Green").refusal(400, "must be one of Red, Blue");
        assertThat(move(0, "Red", asOwner).json().findValuesAsText("team")).containsExactly("Red", "Blue");
    }

    @Test
    void lopsidedTeamsMayWaitButNotStart() {
        arcade.send("PATCH", room, Map.of("bots", false), asOwner).join();
        join("Ada", "Red").admission();
        join("Bob", "Red").admission();
        assertObstacle("everybody is on Red; move somebody, or turn bots on");
        join("Cy", "Red").admission();
        assertObstacle("Red has 3 players and room for 2");

        assertThat(move(2, "Blue", asOwner).json().get("obstacle").isNull()).isTrue();
        assertThat(arcade.post(room + "/start", "", asOwner).status()).isEqualTo(200);
        move(2, "Red", asOwner).refusal(409, "its teams are fixed");
    }

    @Test
    void theRulesCannotStartLopsidedTeamsEither() throws IOException {
        holding(0, join("Ada", "Red").admission());
        holding(0, join("Bob", "Red").admission());
        holding(0, join("Cy", "Red").admission());
        arcade.send("PATCH", room, Map.of("options", Map.of("bonus", 9)), asOwner)
                .join();
        Arcade.eventually().during(Duration.ofMillis(500)).until(this::state, "waiting"::equals);

        move(2, "Blue", asOwner);
        Arcade.eventually().until(this::state, "running"::equals);
    }

    @Test
    void aLatecomerChoosesWhereTheSidesStayEven() throws IOException {
        holding(0, join("Ada", "Red").admission());
        arcade.post(room + "/start", "", asOwner);
        holding(0, join("Bob", "Red").admission());
        awaitTeams("Red", "Red");
        Arcade.eventually()
                .untilAsserted(() ->
                        assertThat(arcade.get(room).json().get("openTeams")).hasToString("[\"Blue\"]"));

        join("Cy", "Red").refusal(409, "would make the teams uneven; join Blue");
        join("Cy", "Blue").admission();
        awaitTeams("Red", "Red", "Blue");
    }

    @Test
    void whoLeavesAndComesBackIsOnePersonInTheResult() throws IOException {
        Connection ada = holding(1, join("Ada", null).admission());
        Connection bob = holding(2, join("Bob", null).admission());
        arcade.post(room + "/start", "", asOwner);
        awaitEchoes(ada, 1, 2, 0, 0);
        bob.leave().join();
        Connection back = holding(3, join("Bob", null).admission());
        awaitOn(
                back,
                session -> session.replica()
                        .me()
                        .filter(me -> Integer.valueOf(3).equals(me.get("echo")))
                        .isPresent());
        end(ada);
        back.parting().join();

        JsonNode result = arcade.get(room + "/result", as("Bob")).json();
        assertThat(result.get("standings").findValuesAsText("name")).containsOnlyOnce("Bob");
        assertThat(result.at("/standings/0/player")).isEqualTo(result.get("you"));
        assertThat(arcade.get("/api/me/matches", as("Bob"))
                        .json()
                        .at("/items/0/people")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void theRulesNameTheRoomsOwnOptions() {
        assertThat(arcade.get(room).json().at("/game/howToPlay/0").asText()).isEqualTo("A bonus of 7 for {you}.");
        assertThat(arcade.get("/api/game-types").text()).contains("A bonus of 0 for {you}.");
    }

    @Test
    void aRoomOfADisabledGameSaysWhyItCannotStart() {
        join("Ada", null).admission();
        arcade.post("/api/admin/plugins/test-games/disable", "", Arcade.AS_ADMIN);
        try {
            assertObstacle("this game has been disabled or removed");
        } finally {
            arcade.post("/api/admin/plugins/test-games/enable", "", Arcade.AS_ADMIN);
        }
        assertThat(arcade.post(room + "/start", "", asOwner).status()).isEqualTo(200);
    }

    @Test
    void aRemovalCanBeUndoneAndALeftoverSeatCostsItsHolderNothing() {
        join("Ada", null).admission();
        join("Cy", null).admission();
        join("Cy", null).admission();
        assertThat(remove(1).get("removed")).isEmpty();

        JsonNode removal = remove(2).at("/removed/0");
        assertThat(removal.get("name").asText()).isEqualTo("Cy (2)");
        join("Cy", null).refusal(403, "removed you");
        String undo = room + "/removed/" + removal.get("id").asText();
        arcade.send("DELETE", undo, "", as("Cy")).join().refusal(403, "only the room's creator");
        assertThat(arcade.send("DELETE", undo, "", asOwner).join().json().get("removed"))
                .isEmpty();
        join("Cy", null).admission();
    }

    @Test
    void nobodyGetsTheNameOfABot() {
        assertThat(join("Bot 1", null).admission().name()).isEqualTo("Bot 1 (2)");
        assertThat(join("ＢＯＴ\u200b 7", null).admission().name()).endsWith(" 7 (2)");
        assertThat(join("Botany 1", null).admission().name()).isEqualTo("Botany 1");
    }

    private String state() {
        return arcade.get(room).json().get("state").asText();
    }

    private void assertObstacle(String obstacle) {
        assertThat(arcade.get(room).json().get("obstacle").asText()).contains(obstacle);
        arcade.post(room + "/start", "", asOwner).refusal(409, obstacle);
    }

    private void awaitTeams(String... teams) {
        Arcade.eventually()
                .untilAsserted(() -> assertThat(arcade.get(room).json().findValuesAsText("team"))
                        .containsExactly(teams));
    }

    private JsonNode remove(int seat) {
        return arcade.send("DELETE", room + "/players/" + seat, "", asOwner)
                .join()
                .json();
    }

    private Arcade.Reply move(int seat, String team, String... headers) {
        return arcade.send("PATCH", room + "/players/" + seat, Map.of("team", team), headers)
                .join();
    }

    private Arcade.Reply join(String name, String team) {
        var body = new HashMap<String, Object>(Map.of("name", name, "protocol", 1));
        body.put("team", team);
        return arcade.post(room + "/join", body, as(name));
    }

    private String[] as(String name) {
        return new String[] {"Cabinet-Guest", DigestUtils.md5Hex(room + name)};
    }
}
