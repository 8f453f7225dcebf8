package cabinet.server.matchmaking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.engine.Phase;
import cabinet.server.capacity.AddressLimits;
import cabinet.server.capacity.Capacity;
import cabinet.server.cluster.Permit;
import cabinet.server.identity.Guest;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchStart;
import cabinet.server.match.ReservedSeat;
import cabinet.server.match.SteppedMatches;
import cabinet.server.play.TestGames;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MatchmakerTest {
    private static final Duration PAST_THE_COUNTDOWN = Duration.ofSeconds(11);

    private final SteppedMatches host = new SteppedMatches();
    private final Capacity capacity = new Capacity(host.matches, List.of(), host::nanos);
    private final Matchmaker matchmaker =
            new Matchmaker(host, host.matches, capacity, List.of(new AddressLimits(host.matches)));

    @BeforeEach
    void offerGames() {
        Stream.of(new TestGames.Duel(), new TestGames.Doubles(), new TestGames.Crowd())
                .forEach(type -> host.offer(type, "1"));
    }

    @AfterEach
    void close() {
        capacity.close();
        host.close();
    }

    @Test
    void aMatchIsFilledBeforeTheNextIsOpened() {
        LiveMatch first = quickPlay("duel").match();
        assertThat(matchmaker.waitingGameTypes()).containsExactly("duel");
        assertThat(quickPlay("duel").match()).isSameAs(first);
        assertThat(matchmaker.waitingGameTypes()).isEmpty();
        assertThat(quickPlay("duel").match()).isNotSameAs(first);
    }

    @Test
    void theFullestMatchIsFilledFirst() {
        open("crowd", 1);
        LiveMatch fullest = open("crowd", 3);
        open("crowd", 2);

        assertThat(quickPlay("crowd").match()).isSameAs(fullest);
    }

    @Test
    void aRoomsMatchIsNotJoinable() {
        LiveMatch room = matchmaker
                .openInRoom("duel", new Purpose("ROOM", false, false, Map.of(), true), List.of(request()))
                .get(0)
                .match();

        assertThat(matchmaker.waitingGameTypes()).isEmpty();
        assertThat(quickPlay("duel").match()).isNotSameAs(room);
    }

    @Test
    void aStartedMatchIsJoinableOnlyIfItsGameTakesLatecomers() {
        LiveMatch doubles = running("doubles");
        LiveMatch crowd = open("crowd", 2);
        crowd.start(new MatchStart(Map.of("bonus", 0), false));

        assertThat(matchmaker.waitingGameTypes()).isEmpty();
        assertThat(quickPlay("doubles").match()).isSameAs(doubles);
        assertThat(quickPlay("crowd").match()).isNotSameAs(crowd);
    }

    @Test
    void aMatchOfAnOlderVersionIsJoinableOnlyUntilItCouldStart() {
        LiveMatch old = quickPlay("crowd").match();
        host.offer(new TestGames.Crowd(), "2");

        assertThat(matchmaker.waitingGameTypes()).containsExactly("crowd");
        assertThat(quickPlay("crowd").match()).isSameAs(old);
        assertThat(matchmaker.waitingGameTypes()).isEmpty();
        assertThat(quickPlay("crowd").match().gameVersion().version()).isEqualTo("2");
    }

    @Test
    void aPermitOpensOneMatchAndStillFillsIt() {
        Permit permit = Permit.fresh();

        assertThat(matchmaker.quickPlay("duel", List.of(request()), permit)).hasSize(1);
        assertThat(matchmaker.quickPlay("duel", List.of(request()), permit)).hasSize(1);
        assertThat(matchmaker.quickPlay("duel", List.of(request()), permit)).isEmpty();
        assertThat(host.matches.all()).hasSize(1);
    }

    @Test
    void aDrainingHostFillsOnlyItsWaitingMatches() {
        running("doubles");
        LiveMatch waiting = quickPlay("duel").match();
        matchmaker.restrictIntake(Matchmaker.Intake.DRAINING);

        assertThat(quickPlay("duel").match()).isSameAs(waiting);
        assertRefused(() -> quickPlay("duel"), JoinError.UNAVAILABLE, "shutting down");
        assertRefused(() -> quickPlay("doubles"), JoinError.UNAVAILABLE, "shutting down");
    }

    @Test
    void aClosedHostSeatsNobodyAndStaysClosed() {
        quickPlay("duel");
        matchmaker.restrictIntake(Matchmaker.Intake.CLOSED);
        matchmaker.restrictIntake(Matchmaker.Intake.DRAINING);

        assertRefused(() -> quickPlay("duel"), JoinError.UNAVAILABLE, "shutting down");
    }

    @Test
    void peopleAreSeatedTogetherOrNotAtAll() {
        JoinRequest picky = new JoinRequest(request().guest(), Protocol.UDP, Map.of("hat", 1), null, null);

        assertRefused(() -> open("duel", 3), JoinError.MATCH_FULL, "at most 2 players");
        assertRefused(
                () -> matchmaker.quickPlay("duel", List.of(request(), picky), Permit.fresh()),
                JoinError.BAD_REQUEST,
                "hat");
        assertThat(host.leases()).isZero();
        assertThat(open("duel", 2).seats().players()).isEqualTo(2);
    }

    @Test
    void oneAddressCannotHoldSeatsWithoutLimit() {
        for (int i = 0; i < 1024; i++) quickPlay("crowd");

        assertRefused(() -> quickPlay("crowd"), JoinError.OVER_LIMIT, "already has 1024 seats");
    }

    private ReservedSeat quickPlay(String gameType) {
        return matchmaker
                .quickPlay(gameType, List.of(request()), Permit.fresh())
                .get(0);
    }

    /** Another match, though one may have room. */
    private LiveMatch open(String gameType, int people) {
        return matchmaker
                .open(gameType, Purpose.QUICK_PLAY, Collections.nCopies(people, request()), PartyTeams::inNewMatch)
                .get(0)
                .match();
    }

    private LiveMatch running(String gameType) {
        ReservedSeat seat = quickPlay(gameType);
        host.connect(seat);
        host.run(PAST_THE_COUNTDOWN);
        assertThat(seat.match().status().phase()).isEqualTo(Phase.RUNNING);
        return seat.match();
    }

    private static JoinRequest request() {
        return new JoinRequest(
                new Guest("Ada", null, InetAddress.getLoopbackAddress(), "the network"),
                Protocol.UDP,
                Map.of(),
                null,
                null);
    }

    private static void assertRefused(ThrowingCallable join, JoinError error, String cause) {
        assertThatThrownBy(join)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        RequestRefusal.class,
                        refusal -> assertThat(refusal.facts()).containsEntry("userId", error.userId()));
    }
}
