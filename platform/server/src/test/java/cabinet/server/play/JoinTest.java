package cabinet.server.play;

import static cabinet.server.play.Arcade.AS_ADMIN;
import static cabinet.server.play.Arcade.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.wire.Admission;
import cabinet.wire.UserId;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinTest extends ArcadeTest {
    private static final String JOIN = "/api/game-types/crowd/join";

    @Test
    void threeHundredSimultaneousJoinsFromOneAddressFillThreeMatchesAndBeginAFourth() {
        List<Admission> seats = joinAtOnce("crowd", 300);

        assertThat(seats).extracting(Admission::userId).doesNotHaveDuplicates();
        assertThat(seats).extracting(Admission::ticket).doesNotHaveDuplicates();
        assertThat(seats.stream()
                        .collect(groupingBy(seat -> UserId.game(seat.userId()), counting()))
                        .values())
                .containsExactlyInAnyOrder(99L, 99L, 99L, 3L);
    }

    @Test
    void withEveryGameIdInUseAJoinIsRefusedUntilOneIsFree() throws IOException {
        List<Admission> seats = joinAtOnce("solo", 256, AS_ADMIN);
        assertThat(arcade.join("solo", "Late", 1).refusal(503, "all 256 game IDs are in use"))
                .isEqualTo(4);

        Datagrams leaver = socket(seats.get(17)).greet();
        leaver.ask(leaver.goodbye());
        eventually().until(() -> arcade.host.matches().all().size() == 255);
        assertThat(arcade.join("solo", "Late", 1).admission().userId()).isEqualTo(leaver.seat.userId());
    }

    @Test
    void oneAddressCanSeatThreeHundredInPairsButCannotTakeEveryGameId() {
        joinAtOnce("duel", 320);

        assertThat(arcade.join("duel", "Greedy", 1).refusal(429, "already has 160 matches"))
                .isEqualTo(8);
        assertThat(arcade.join("duel", "Operator", 1, AS_ADMIN).status()).isEqualTo(200);
    }

    @Test
    void aBadJoinNamesItsCauseAndTakesNoSeat() {
        assertThat(arcade.join("nothing", "Ada", 1).refusal(404, "no game type \"nothing\""))
                .isEqualTo(1);
        assertThat(arcade.join("crowd", "Ada", 4).refusal(400, "\"protocol\" must be"))
                .isEqualTo(2);
        assertThat(arcade.post(JOIN, Map.of("name", "Ada")).refusal(400, "\"protocol\" must be"))
                .isEqualTo(2);
        List<Integer> errors = List.of(
                arcade.join("crowd", "", 1).refusal(400, "name is empty"),
                arcade.join("crowd", " \u200B\u3000", 1).refusal(400, "name is empty"),
                arcade.join("crowd", "x".repeat(25), 1).refusal(400, "too long"),
                arcade.join("crowd", "A\nB", 1).refusal(400, "control character"),
                arcade.post(JOIN, "{\"name\": \"\\ud800\", \"protocol\": 1}").refusal(400, "control character"),
                arcade.post(JOIN, Map.of("protocol", 1)).refusal(400, "\"name\" is missing"),
                arcade.post(JOIN, Map.of("name", List.of(), "protocol", 1)).refusal(400, "\"name\" has the wrong type"),
                arcade.post(JOIN, "{\"name\": \"Ada\",").refusal(400, "not valid JSON"),
                arcade.post(JOIN, "").refusal(400, "JSON object"),
                arcade.post(JOIN, "null").refusal(400, "JSON object"),
                arcade.post(JOIN, "[".repeat(10_000)).refusal(400, "JSON"),
                arcade.post(JOIN, " ".repeat(20_000)).refusal(413, "over 16384 bytes"),
                arcade.join("crowd", "Ada", 1, "Cabinet-Guest", "me").refusal(400, "32 hex digits"),
                arcade.post(JOIN, Map.of("name", "Ada", "protocol", 1, "options", Map.of("hat", 1)))
                        .refusal(400, "no option \"hat\""));

        assertThat(errors).containsOnly(5);
        arcade.get(JOIN).refusal(405, "takes POST");
        assertThat(arcade.host.matches().all()).isEmpty();
    }

    @Test
    void namesOfAnyScriptAreKeptAndDuplicatesToldApart() {
        for (String name : List.of("李小龍", "🎮".repeat(24), "<b>&amp;</b>", "مريم")) {
            assertThat(arcade.join("crowd", name, 1).admission().name()).isEqualTo(name);
        }
        assertThat(arcade.join("crowd", "Zoé", 1).admission().name()).isEqualTo("Zoé");
        assertThat(arcade.join("crowd", " Zoe\u0301 ", 1).admission().name()).isEqualTo("Zoé (2)");
        assertThat(arcade.join("crowd", "zoé", 1).admission().name()).isEqualTo("zoé (3)");
        assertThat(arcade.post(JOIN, "\uFEFF{\"name\": \"Bom\",\r\n\"protocol\": 1}")
                        .admission()
                        .name())
                .isEqualTo("Bom");
    }

    private List<Admission> joinAtOnce(String gameType, int count, String... headers) {
        List<CompletableFuture<Arcade.Reply>> replies = IntStream.range(0, count)
                .mapToObj(i -> arcade.send(
                        "POST",
                        "/api/game-types/" + gameType + "/join",
                        Map.of("name", "Pupil", "protocol", 1),
                        headers))
                .toList();
        return replies.stream().map(reply -> reply.join().admission()).toList();
    }
}
