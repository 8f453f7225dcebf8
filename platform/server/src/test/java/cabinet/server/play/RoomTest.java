package cabinet.server.play;

import static cabinet.server.play.Arcade.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.play.Arcade.Reply;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RoomTest extends ArcadeTest {
    private static final String[] AS_EVE = {"Cabinet-Guest", "e".repeat(32)};

    private String code;
    private String room;
    private String[] asOwner;

    @BeforeEach
    void createRoom() {
        JsonNode created = arcade.post("/api/rooms", Map.of("gameType", "duel", "options", Map.of("bonus", 4)))
                .json();
        code = created.get("code").asText();
        room = "/api/rooms/" + code;
        asOwner = new String[] {"Cabinet-Room-Key", created.get("ownerKey").asText()};
    }

    @Test
    void programsMeetPlayAndPlayAgainInARoomWhoseCreatorHasNoSeat() throws IOException {
        for (int round = 1; round <= 2; round++) {
            Connection ada = holding(round, join("Ada").admission());
            arcade.post(room + "/start", "", asOwner).refusal(409, "needs 2 players");
            Connection bob = holding(5, join("Bob").admission());
            assertThat(join("Third").refusal(409, "full")).isEqualTo(3);
            awaitOn(bob, session -> session.replica().with("player").size() == 2);
            assertThat(arcade.get(room).json().get("state").asText()).isEqualTo("waiting");

            assertThat(arcade.post(room + "/start", "", asOwner)
                            .json()
                            .get("state")
                            .asText())
                    .isEqualTo("running");
            assertThat(join("Late").refusal(409, "has started")).isEqualTo(7);
            arcade.post(room + "/rematch", "", asOwner).refusal(409, "once the match has ended");
            awaitEchoes(ada, round, 5);
            assertThat(ada.with(session -> session.replica().me().orElseThrow().get("secret"))
                            .join())
                    .isEqualTo(3 + round);

            end(ada);
            bob.parting().join();
            assertThat(arcade.client.roomResult(code).get("matchId").asText())
                    .isEqualTo(ada.admission().matchId());
            assertThat(arcade.post(room + "/rematch", "", asOwner)
                            .json()
                            .get("round")
                            .asInt())
                    .isEqualTo(round + 1);
            arcade.send("PATCH", room, Map.of("options", Map.of("bonus", 5)), asOwner)
                    .join();
        }
    }

    @Test
    void aRoomIsListedNowhereAndWatchedOnlyWithItsCode() throws IOException {
        Admission ada = join("Ada").admission();
        assertThat(arcade.get("/api/matches").json()).isEmpty();
        assertThat(arcade.join("duel", "Stranger", 1).admission().matchId()).isNotEqualTo(ada.matchId());
        arcade.post("/api/matches/" + ada.matchId() + "/watch", "").refusal(404, "no such match");
        assertThat(arcade.get(room).text()).doesNotContain(asOwner[1]);

        holding(1, ada);
        holding(2, join("Bob").admission());
        Connection spectator =
                arcade.client.connect(arcade.post(room + "/watch", "").admission(), session -> {
                    session.controls().hold("number", 77);
                    session.controls().follow(2);
                });
        arcade.post(room + "/start", "", asOwner);
        awaitEchoes(spectator, 1, 2);
        awaitOn(spectator, session -> session.replica().me().orElseThrow().id() == 2);
        assertThat(spectator.with(session -> session.replica().with("secret")).join())
                .isEmpty();
        assertThat(arcade.get(room).json().get("players")).hasSize(2);
    }

    @Test
    void onlyTheCreatorChangesARoom() {
        for (String action : List.of("PATCH ", "POST /start", "POST /rematch", "DELETE /players/0")) {
            String[] parts = action.split(" ", 2);
            arcade.send(parts[0], room + parts[1], "{}", "Cabinet-Room-Key", "guess")
                    .join()
                    .refusal(403, "only the room's creator");
        }
        arcade.send("PATCH", room, Map.of("options", Map.of("bonus", 10)), asOwner)
                .join()
                .refusal(400, "bonus: 10 is outside 0 to 9");
        assertThat(arcade.get(room).json().at("/options/bonus").asInt()).isEqualTo(4);
    }

    @Test
    void aRemovedPlayerIsToldWhyAndCannotComeBack() throws IOException {
        Connection eve = holding(0, join("Eve", AS_EVE).admission());
        awaitOn(eve, session -> session.replica().me().isPresent());
        arcade.send("DELETE", room + "/players/0", "", asOwner).join();

        assertThat(eve.parting().join().reason()).isEqualTo("removed");
        assertThat(join("Not Eve", AS_EVE).refusal(403, "removed you")).isEqualTo(9);
        eventually().until(() -> arcade.host.matches().all().isEmpty());
        assertThat(join("Ada").status())
                .as("the emptied room still takes players")
                .isEqualTo(200);
    }

    @Test
    void guessingCodesIsRateLimited() {
        for (int guess = 0; guess < 60; guess++)
            arcade.get("/api/rooms/0000" + guess).refusal(404, "no room");
        arcade.get(room).refusal(429, "too many wrong room codes");

        arcade.advance(Duration.ofSeconds(2));
        String typed = code.substring(0, 3).toLowerCase(Locale.ROOT) + "-%20" + code.substring(3);
        assertThat(arcade.get("/api/rooms/" + typed).json().get("code").asText())
                .isEqualTo(code);
    }

    @Test
    void anIdleRoomIsForgotten() {
        arcade.advance(Duration.ofMinutes(61));
        arcade.get(room).refusal(404, "no room");
    }

    @Test
    void theTablesAndTheRoomArePushedWhenTheyChange() {
        List<String> tables = listen("/api/live");
        List<String> rooms = listen(room + "/live");
        eventually().until(() -> tables.size() == 1 && rooms.size() == 1);

        String matchId = arcade.join("crowd", "Public", 1).admission().matchId();
        String hiddenId = join("Private").admission().matchId();
        eventually()
                .until(() ->
                        tables.toString().contains(matchId) && rooms.toString().contains("Private"));
        assertThat(tables.toString()).doesNotContain(hiddenId).doesNotContain(code);
    }

    @Test
    void aBodyThatARouteHasNoUseForDoesNotCostTheConnection() throws IOException, InterruptedException {
        try (Socket socket = new Socket(arcade.url.getHost(), arcade.url.getPort())) {
            String start = "POST " + room + "/start HTTP/1.1\r\nHost: test\r\nContent-Length: 2\r\n\r\n";
            socket.getOutputStream().write(start.getBytes(US_ASCII));
            // The body comes in a later packet, as it does from most HTTP clients.
            Thread.sleep(300);
            String next = "{}GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(next.getBytes(US_ASCII));

            assertThat(socket.getInputStream()).asString(US_ASCII).contains("403 Forbidden", "200 OK");
        }
    }

    private Reply join(String name, String... headers) {
        return arcade.post(room + "/join", Map.of("name", name, "protocol", 1), headers);
    }

    private List<String> listen(String path) {
        List<String> messages = new CopyOnWriteArrayList<>();
        StringBuilder message = new StringBuilder();
        arcade.http
                .newWebSocketBuilder()
                .buildAsync(URI.create("ws://" + arcade.url.getAuthority() + path), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
                        message.append(text);
                        if (last) {
                            messages.add(message.toString());
                            message.setLength(0);
                        }
                        socket.request(1);
                        return null;
                    }
                })
                .join();
        return messages;
    }
}
