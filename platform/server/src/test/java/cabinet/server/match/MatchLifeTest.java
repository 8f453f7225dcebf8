package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import cabinet.api.GameType;
import cabinet.engine.Phase;
import cabinet.server.identity.Guest;
import cabinet.server.play.TestGames;
import cabinet.server.seat.Departure;
import cabinet.server.seat.SeatRequest;
import cabinet.server.seat.Tickets;
import cabinet.wire.Outcome;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A match from its opening to its close, tick by tick. */
class MatchLifeTest {
    private static final Duration MOMENT = Duration.ofMillis(300);

    private final SteppedMatches host = new SteppedMatches();
    private List<ReservedSeat> seats;
    private LiveMatch match;

    @AfterEach
    void close() {
        host.close();
    }

    @Test
    void aMatchIsWhatItsDescriptionSaysAndSeatsItsPeopleInOrder() {
        GameVersion duel = host.offer(new TestGames.Duel(), "1");
        String matchId = UUID.randomUUID().toString();
        open(new MatchDescription(matchId, duel, null, 42, false, 0), "Ada", "Bob");
        seats.forEach(host::connect);
        host.run(MOMENT);

        assertThat(seats).extracting(seat -> seat.reservation().seat().name()).containsExactly("Ada", "Bob");
        MatchReport report = match.report().orElseThrow();
        assertThat(report.matchId()).isEqualTo(matchId);
        assertThat(report.seed()).isEqualTo(42);
    }

    @Test
    void aFullPublicMatchStartsOnceAllHaveConnected() {
        open(new TestGames.Duel(), null, "Ada", "Bob");
        host.connect(seats.get(0));
        host.run(Duration.ofSeconds(2));
        assertThat(match.status().phase()).isEqualTo(Phase.WAITING);

        host.connect(seats.get(1));
        host.run(MOMENT);
        assertThat(match.status().phase()).isEqualTo(Phase.RUNNING);
        assertThat(match.report().orElseThrow().options()).containsExactly(entry("bonus", 0));
    }

    @Test
    void botsFillAPublicMatchAfterTenSeconds() {
        playAlone(new TestGames.Doubles(), null);
        host.run(Duration.ofMillis(9_500));
        assertThat(match.hasStarted()).isFalse();

        host.run(MOMENT);
        assertThat(match.status().phase()).isEqualTo(Phase.RUNNING);
        assertThat(match.status().bots()).isEqualTo(3);
    }

    @Test
    void aRoomsMatchStartsOnlyWhenToldAndAsTold() {
        playAlone(new TestGames.Solo(), "ROOM");
        host.run(Duration.ofSeconds(11));
        assertThat(match.hasStarted()).isFalse();

        match.start(new MatchStart(Map.of("bonus", 7), false));
        host.run(MOMENT);
        assertThat(match.status().phase()).isEqualTo(Phase.RUNNING);
        assertThat(match.report().orElseThrow().options()).containsExactly(entry("bonus", 7));
    }

    @Test
    void aMatchThatNobodyConnectsToIsDiscardedUnrecorded() {
        open(new TestGames.Solo(), null, "Ada");
        host.run(Duration.ofMillis(14_900));
        assertThat(host.matches.all()).containsExactly(match);

        host.run(Duration.ofSeconds(1));
        assertClosed(Departure.LAPSED);
        assertThat(host.ended).isEmpty();
    }

    @Test
    void aMatchWaitsAnHourAndNoLonger() {
        playAlone(new TestGames.Crowd(), null);
        host.skip(Duration.ofMinutes(59));
        assertThat(match.isClosed()).isFalse();

        host.skip(Duration.ofMinutes(2));
        assertClosed(Departure.EXPIRED);
    }

    @Test
    void beforeTheStartTheTimeoutIsNeverUnderThreeSeconds() {
        MemoryClient ada = playAlone(new TestGames.Twitchy(), "ROOM");
        ada.silent = true;
        host.run(Duration.ofSeconds(3));
        assertThat(ada.hungUpWith).isNull();

        host.run(MOMENT);
        assertThat(ada.hungUpWith).isEqualTo(Packets.TIMED_OUT);
    }

    @Test
    void aWaitingRoomKeepsADroppedSeatForTenMinutes() {
        playAlone(new TestGames.Twitchy(), "ROOM").silent = true;
        host.run(Duration.ofSeconds(4));
        host.skip(Duration.ofSeconds(595));
        host.run(MOMENT);
        assertThat(match.seats().players()).isEqualTo(1);

        host.run(Duration.ofSeconds(5));
        assertClosed(Departure.TIMED_OUT);
    }

    @Test
    void aPauseOfTheHostTimesNobodyOut() {
        MemoryClient ada = playAlone(new TestGames.Solo(), null);
        ada.silent = true;
        host.skip(Duration.ofMinutes(1));
        assertThat(ada.hungUpWith).isNull();

        host.run(Duration.ofSeconds(4));
        assertThat(ada.hungUpWith).isEqualTo(Packets.TIMED_OUT);
    }

    @Test
    void anAbandonedMatchIsHurriedToItsEnd() {
        playAlone(new TestGames.Solo(), null).leave();
        host.run(MOMENT);

        assertClosed(Departure.LEFT);
        assertThat(outcomes()).containsExactly(Outcome.FINISHED);
    }

    @Test
    void nobodyIsShownAResultBeforeItIsDurable() {
        host.durable = new CompletableFuture<>();
        MemoryClient ada = playAlone(new TestGames.Solo(), null);
        ada.session.controls().send("end", true);
        host.run(Duration.ofSeconds(9));
        assertThat(outcomes()).containsExactly(Outcome.FINISHED);
        assertThat(ada.events).doesNotContain("result");

        host.durable.complete(null);
        host.run(Duration.ofSeconds(1));
        assertThat(ada.events).contains("result");
        assertClosed(Departure.FINISHED);
    }

    @Test
    void playersAreLetGoWithoutAResultThatNeverBecomesDurable() {
        host.durable = new CompletableFuture<>();
        MemoryClient ada = playAlone(new TestGames.Solo(), null);
        ada.session.controls().send("end", true);
        host.run(Duration.ofSeconds(11));

        assertThat(ada.events).doesNotContain("result");
        assertClosed(Departure.FINISHED);
    }

    @Test
    void aStoppedMatchIsRecordedOnce() {
        playAlone(new TestGames.Solo(), null);
        match.stop(Outcome.STOPPED);
        host.run(Duration.ofSeconds(1));

        assertThat(outcomes()).containsExactly(Outcome.STOPPED);
        assertClosed(Departure.STOPPED);
    }

    @Test
    void aCrashIsRecordedAndItsVersionIsToldWithoutNames() {
        open(new TestGames.Gossip(), null, "Regret");
        host.connect(seats.get(0));
        host.run(Duration.ofSeconds(1));

        assertThat(outcomes()).containsExactly(Outcome.CRASHED);
        assertThat(host.faults)
                .singleElement()
                .extracting(Fault::summary)
                .asString()
                .endsWith("* has no cards");
        assertClosed(Departure.CRASHED);
    }

    /** Returns once the match has heard of the player. */
    private MemoryClient playAlone(GameType type, String room) {
        open(type, room, "Ada");
        MemoryClient client = host.connect(seats.get(0));
        host.run(MOMENT);
        return client;
    }

    private void open(GameType type, String room, String... names) {
        open(MatchDescription.fresh(host.offer(type, "1"), room, false, 0), names);
    }

    private void open(MatchDescription description, String... names) {
        List<SeatRequest> people = Stream.of(names)
                .map(name -> new Guest(name, null, InetAddress.getLoopbackAddress(), null))
                .map(guest -> SeatRequest.plain(guest, Protocol.UDP))
                .toList();
        seats = host.matches
                .open(
                        description,
                        host.lease(description.gameVersion()).orElseThrow(),
                        people,
                        MatchStart.byDefault(description))
                .orElseThrow();
        match = seats.get(0).match();
    }

    private List<Outcome> outcomes() {
        return host.ended.stream().map(report -> report.ending().outcome()).toList();
    }

    private void assertClosed(Departure firstSeatsReason) {
        assertThat(host.matches.all()).isEmpty();
        assertThat(host.leases()).isZero();
        assertThat(host.tickets.gone(seats.get(0).reservation().ticket()))
                .map(Tickets.Gone::reason)
                .contains(firstSeatsReason);
    }
}
