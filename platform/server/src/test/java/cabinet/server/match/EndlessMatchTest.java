package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.GameType;
import cabinet.api.Priority;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.server.identity.Guest;
import cabinet.server.seat.Departure;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.Outcome;
import cabinet.wire.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An endless match on a host, at one tick a second so that hours pass quickly. */
class EndlessMatchTest {
    private static final Component<Integer> SECONDS = Component.of("seconds", Codec.range(0, 1_000_000));
    private static final Command<Boolean> FAIL = Command.of("fail", Codec.bool());
    private static final int PAID_AT_THE_END = 777_777;
    private static final Duration MOMENT = Duration.ofSeconds(3);
    private static final GameType ARENA = rules -> {
        rules.named("arena", "Arena").players(1, 8).ticksPerSecond(1);
        rules.life().endless().fillsFor(Duration.ZERO).botsFillTo(4).rejoinsWithin(Duration.ofSeconds(20));
        rules.bots(random -> (world, me, controls) -> {});
        rules.onJoin((world, player) -> player.set(SECONDS, 0));
        rules.onEnd(world -> world.players().forEach(player -> player.set(SECONDS, PAID_AT_THE_END)));
        rules.onCommand(FAIL, (world, player, yes) -> {
            throw new IllegalStateException("on purpose");
        });
        rules.system("age", world -> world.players().forEach(player -> player.set(SECONDS, player.get(SECONDS) + 1)))
                .sends(Priority.HIGH, SECONDS);
        rules.ranking(Comparator.comparing(player -> -player.get(SECONDS)))
                .statistic("Seconds", player -> player.get(SECONDS));
    };

    private SteppedMatches host = new SteppedMatches();
    private LiveMatch match;
    private MemoryClient ada;

    @BeforeEach
    void open() {
        GameVersion version = host.offer(ARENA, "1");
        var description = MatchDescription.fresh(version, null, false, 0);
        ReservedSeat first = host.matches
                .open(
                        description,
                        host.lease(version).orElseThrow(),
                        List.of(request("Ada")),
                        MatchStart.byDefault(description))
                .orElseThrow()
                .get(0);
        match = first.match();
        ada = host.connect(first);
        host.run(MOMENT);
    }

    @AfterEach
    void close() {
        host.close();
    }

    @Test
    void eachLeaverHasAResultAndATapeOfTheirOwnAndTheLastClosesTheMatch() {
        host.run(Duration.ofSeconds(50));
        MemoryClient bob = join("Bob");
        host.run(Duration.ofSeconds(20));
        bob.leave();
        host.run(MOMENT);

        assertThat(host.stays).singleElement().satisfies(stay -> {
            assertThat(stay.stay()).isEqualTo(new MatchReport.StayIn(match.matchId(), 4));
            assertThat(stay.standings())
                    .extracting(Standing::name, Standing::place)
                    .containsExactly(tuple("Bob", 4));
            assertThat(Duration.between(stay.startedAt(), stay.ending().at())).isEqualTo(Duration.ofSeconds(20));
            assertThat(host.tapedTicks.get(stay.matchId())).hasValueBetween(17, 20);
        });
        assertThat(match.report().orElseThrow().people().values())
                .extracting(Guest::name)
                .containsExactly("Ada");

        ada.leave();
        host.run(MOMENT);
        assertThat(stayers()).containsExactly("Bob", "Ada");
        assertThat(host.matches.all()).isEmpty();
        assertThat(host.ended)
                .singleElement()
                .satisfies(whole -> assertThat(whole.standings()).isEmpty());
    }

    @Test
    void itOutlivesFourHoursWithoutItsJournalAndATapeEndsAfterHalfAnHour() {
        host.run(Duration.ofMinutes(59));
        assertThat(host.journal.kept).isTrue();
        host.run(Duration.ofHours(4));
        assertThat(host.journal.kept).isFalse();
        assertThat(match.status().phase()).isEqualTo(Phase.RUNNING);
        assertThat(host.tapedTicks.values())
                .singleElement()
                .satisfies(ticks -> assertThat(ticks).hasValue(30 * 60));
    }

    @Test
    void anOldVersionWindsDownUnlessItIsOfferedAgain() {
        match.setSuperseded(true);
        host.run(Duration.ofMinutes(4));
        match.setSuperseded(false);
        host.run(Duration.ofMinutes(4));
        assertThat(match.isClosed()).isFalse();

        match.setSuperseded(true);
        host.run(Duration.ofMinutes(5).plus(MOMENT));
        assertThat(host.tickets.gone(ada.ticket).orElseThrow().reason()).isEqualTo(Departure.RENEWED);
        assertThat(ada.events).isEmpty();
        assertThat(host.stays.get(0).standings().get(0).statistics()).containsEntry("Seconds", PAID_AT_THE_END);
        assertThat(host.stays)
                .singleElement()
                .satisfies(stay -> assertThat(stay.ending().outcome()).isEqualTo(Outcome.FINISHED));
    }

    @Test
    void aCrashEndsEveryStay() {
        join("Bob");
        host.run(MOMENT);
        ada.session.controls().send("fail", true);
        host.run(Duration.ofSeconds(10));
        assertThat(stayers()).containsExactly("Ada", "Bob");
        assertThat(host.stays)
                .allSatisfy(stay -> assertThat(stay.ending().outcome()).isEqualTo(Outcome.CRASHED));
    }

    @Test
    void aResumedMatchRecordsAgainOnlyTheStaysThatItsHostMayHaveLost() throws IOException {
        MemoryClient bob = join("Bob");
        MemoryClient cy = join("Cy");
        host.run(MOMENT);
        bob.leave();
        host.run(Duration.ofSeconds(30));
        cy.leave();
        host.run(Duration.ofSeconds(2));
        String ofCy = host.stays.get(1).matchId();

        try (SteppedMatches old = host) {
            host = new SteppedMatches();
            host.offer(ARENA, "1");
            match = host.resume(old.journal);
        }
        host.run(MOMENT);
        ada = host.rejoin(ada, match);
        host.run(Duration.ofSeconds(10));
        ada.leave();
        host.run(MOMENT);
        assertThat(stayers()).containsExactly("Cy", "Ada");
        assertThat(host.stays.get(0).matchId()).isEqualTo(ofCy);
        assertThat(host.stays.get(1).standings().get(0).statistics().get("Seconds"))
                .isGreaterThan(40);
    }

    private List<String> stayers() {
        return host.stays.stream().map(stay -> stay.standings().get(0).name()).toList();
    }

    private MemoryClient join(String name) {
        return host.connect(new ReservedSeat(
                match, match.seats().reserve(List.of(request(name))).get(0)));
    }

    private static SeatRequest request(String name) {
        return SeatRequest.plain(new Guest(name, null, InetAddress.getLoopbackAddress(), null), Protocol.UDP);
    }
}
