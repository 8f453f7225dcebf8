package cabinet.server.play;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.seat.Seat;
import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.UserId;
import cabinet.wire.WireReader;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatLifeTest extends ArcadeTest {
    private static final byte[] DISCONNECT = {Packets.DISCONNECT};
    private static final byte[] TIMED_OUT = {Packets.TIMED_OUT};

    @Test
    void aHelloIsWelcomedAndTheFirstInputStartsTheStream() throws IOException {
        Datagrams ada = socket(arcade.join("crowd", "Ada", 1).admission());
        byte[] welcome = ada.ask(ada.hello());
        assertThat(welcome).hasSize(18).startsWith(0, 0, 0);
        assertThat(ada.drain()).as("packets streamed before activation").isZero();

        assertThat(WireReader.of(ada.connect()).seek(1).u16())
                .as("first sequence")
                .isEqualTo(1);
        ada.send(ada.hello());
        assertThat(ada.receiveOther()).isEqualTo(welcome);

        ada.send(ada.goodbye());
        assertThat(ada.receiveOther()).isEqualTo(DISCONNECT);
        assertGone(ada.seat, "left");
    }

    @Test
    void aRepeatedGoodbyeIsAnsweredAgain() throws IOException {
        holding(0, arcade.join("crowd", "Keeps the match open", 1).admission());
        Datagrams ada = socket(arcade.join("crowd", "Ada", 1).admission()).greet();

        assertThat(ada.ask(ada.goodbye())).isEqualTo(DISCONNECT);
        assertThat(ada.ask(ada.goodbye())).isEqualTo(DISCONNECT);
    }

    @Test
    void aSecondConnectionWithTheSameIdIsDeniedAndDisturbsNobody() throws IOException {
        Admission seat = arcade.join("solo", "Ada", 1).admission();
        Datagrams early = socket(seat).greet();
        Connection ada = holding(5, seat);
        awaitEchoes(ada, 5);

        Datagrams second = socket(seat);
        byte[] wrongTicket = Packets.hello(seat.userId(), new Ticket(1, 2));
        for (byte[] packet : List.of(second.hello(), wrongTicket, second.input(), second.goodbye())) {
            assertThat(second.ask(packet)).startsWith(Packets.ERROR).hasSizeLessThanOrEqualTo(packet.length);
        }
        assertThat(early.ask(early.input()))
                .as("a key given out before the seat was taken")
                .startsWith(Packets.ERROR);
        assertThat(ada.admission()).isEqualTo(seat);
        assertThat(ada.leave().join().reason()).isEqualTo("left");
    }

    @Test
    void aKeyWorksOnlyFromItsAddressAndAnIdOnlyOverItsProtocol() throws IOException {
        Datagrams ada = socket(arcade.join("crowd", "Ada", 1).admission()).greet();
        Datagrams thief = socket(ada.seat);
        thief.key = ada.key;
        assertThat(thief.ask(thief.input())).startsWith(Packets.ERROR);

        Admission overWebSocket = arcade.join("crowd", "Bob", 2).admission();
        assertThat(thief.ask(socket(overWebSocket).hello())).startsWith(Packets.ERROR);
    }

    @Test
    void aReservationLapsesAfterFifteenSecondsHoweverOftenItIsRenewed() throws IOException {
        holding(0, arcade.join("crowd", "Keeps the match open", 1).admission());
        eventually().until(() -> seats().get(0).connection() != null);
        Admission first = arcade.join("crowd", "Ada", 1).admission();
        arcade.advance(Duration.ofSeconds(14));
        Admission renewed = arcade.rejoin(first).admission();
        arcade.advance(Duration.ofSeconds(1));

        eventually().until(() -> seats().size() == 1);
        assertGone(renewed, "lapsed");
        assertThat(arcade.join("crowd", "Bob", 1).admission().userId()).isEqualTo(first.userId());
        arcade.advance(Duration.ofMinutes(11));
        arcade.rejoin(renewed).refusal(404, "no seat has this ticket");
    }

    @Test
    void aSilentClientIsTimedOutAndKeepsItsSeatForTheRejoinWindow() throws IOException {
        Datagrams ada = socket(arcade.join("twitchy", "Ada", 1).admission());
        ada.connect();
        assertThat(ada.receiveOther()).isEqualTo(TIMED_OUT);
        assertThat(ada.ask(ada.input())).as("its key is forgotten").startsWith(Packets.ERROR);

        arcade.advance(Duration.ofSeconds(59));
        Datagrams back = socket(arcade.rejoin(ada.seat).admission());
        assertThat(back.seat.userId()).isEqualTo(ada.seat.userId());
        assertThat(back.connect()).startsWith(Packets.GAME_DATA);
        assertThat(back.receiveOther()).isEqualTo(TIMED_OUT);

        arcade.advance(Duration.ofSeconds(60));
        eventually()
                .until(() -> arcade.host.matches().all().stream()
                        .allMatch(match -> match.seats().players() == 0));
        assertGone(back.seat, "timed-out");
    }

    @Test
    void aRejoinReplacesTheConnectionAndCanBeRepeatedUntilItsTicketIsUsed() throws IOException {
        Datagrams old = socket(arcade.join("crowd", "Ada", 1).admission());
        old.connect();

        Admission fresh = arcade.rejoin(old.seat).admission();
        assertThat(fresh.ticket()).isNotEqualTo(old.seat.ticket());
        assertThat(arcade.rejoin(old.seat).admission()).isEqualTo(fresh);
        assertThat(old.receiveOther()).isEqualTo(DISCONNECT);
        assertThat(old.ask(old.input())).startsWith(Packets.ERROR);
        assertThat(old.ask(old.hello())).startsWith(Packets.ERROR);

        assertThat(socket(fresh).connect()).startsWith(Packets.GAME_DATA);
        arcade.rejoin(old.seat).refusal(404, "no seat has this ticket");
    }

    @Test
    void nothingCarriesOverToTheNextHolderOfAnId() throws IOException {
        Admission bobsSeat = arcade.join("duel", "Bob", 1).admission();
        Datagrams eve = socket(arcade.join("duel", "Eve", 1).admission());
        eve.connect();
        eve.send(eve.input(0, 0, 0, 0, 0, 0, 42));
        eve.send(eve.goodbye());
        assertThat(eve.receiveOther()).isEqualTo(DISCONNECT);

        Admission adasSeat = arcade.join("duel", "Ada", 1).admission();
        assertThat(adasSeat.userId()).isEqualTo(eve.seat.userId());
        assertThat(eve.ask(eve.input())).startsWith(Packets.ERROR);
        assertThat(eve.ask(eve.hello())).startsWith(Packets.ERROR);
        assertThat(eve.ask(eve.goodbye())).isEqualTo(DISCONNECT);

        Connection ada = arcade.client.connect(adasSeat, session -> {});
        holding(7, bobsSeat);
        awaitEchoes(ada, 7, 0);
        assertThat(ada.with(session -> session.replica().with("player").stream()
                                .map(player -> player.get("player", "name"))
                                .toList())
                        .join())
                .containsExactly("Bob", "Ada");
        assertThat(eve.drain()).isZero();
    }

    @Test
    void udpAndWebSocketPlayersMeetAndTheIdsComeBackAfterTheResult() throws IOException {
        Connection ada = holding(3, arcade.join("duel", "Ada", 1).admission());
        Connection bob = holding(8, arcade.join("duel", "Bob", 2).admission());
        assertThat(UserId.protocol(bob.admission().userId())).isEqualTo(2);
        awaitEchoes(ada, 3, 8);
        awaitEchoes(bob, 3, 8);

        end(bob);
        assertThat(ada.parting().join().reason()).isEqualTo("finished");
        assertThat(bob.parting().join().reason()).isEqualTo("finished");
        assertThat(arcade.client
                        .result(ada.admission().matchId())
                        .get("standings")
                        .findValuesAsText("name"))
                .containsExactly("Bob", "Ada");
        eventually().until(() -> arcade.host.matches().all().isEmpty());
        assertGone(ada.admission(), "finished");
    }

    @Test
    void theClientLibraryRejoinsByItselfOverEitherTransport() throws IOException {
        Connection ada = holding(3, arcade.join("duel", "Ada", 1).admission());
        Connection bob = holding(8, arcade.join("duel", "Bob", 2).admission());
        awaitEchoes(ada, 3, 8);
        List<Admission> before = List.of(ada.admission(), bob.admission());

        var table = arcade.host.matches().all().get(0).seats();
        for (Seat seat : table.seats()) table.drop(seat, seat.connection());
        eventually().until(() -> !before.contains(ada.admission()) && !before.contains(bob.admission()));
        eventually().until(() -> seats().stream().allMatch(seat -> seat.connection() != null));

        end(ada);
        assertThat(bob.parting().join().reason()).isEqualTo("finished");
    }

    @Test
    void aClientWhoseSeatIsTakenOverDoesNotFightForIt() throws IOException {
        Connection first = holding(1, arcade.join("solo", "Ada", 2).admission());
        awaitEchoes(first, 1);

        Connection second = holding(2, arcade.rejoin(first.admission()).admission());
        assertThat(first.parting().join().reason()).isEqualTo("replaced");
        awaitEchoes(second, 2);
    }

    @Test
    void anAbandonedMatchIsFastForwardedToItsEndAndRecorded() throws IOException {
        Connection ada = holding(1, arcade.join("solo", "Ada", 1).admission());
        awaitEchoes(ada, 1);
        ada.leave().join();

        eventually().until(() -> arcade.host.matches().all().isEmpty());
        JsonNode result = arcade.client.result(ada.admission().matchId());
        assertThat(result.get("outcome").asText()).isEqualTo("finished");
        assertThat(result.at("/standings/0/dropped").asBoolean()).isTrue();
    }

    @Test
    void aMatchThatNeverStartsGivesUpItsSeatsAfterAnHour() throws IOException {
        Connection ada = holding(1, arcade.join("crowd", "Ada", 1).admission());
        awaitOn(ada, session -> session.replica().me().isPresent());
        arcade.advance(Duration.ofMinutes(61));

        assertThat(ada.parting().join().reason()).isEqualTo("expired");
    }

    private List<Seat> seats() {
        return arcade.host.matches().all().get(0).seats().seats();
    }

    private void assertGone(Admission seat, String reason) {
        Arcade.Reply reply = arcade.rejoin(seat);
        assertThat(reply.status()).isEqualTo(410);
        assertThat(reply.json().get("reason").asText()).isEqualTo(reason);
        assertThat(reply.json().get("matchId").asText()).isEqualTo(seat.matchId());
    }
}
