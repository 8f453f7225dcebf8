package cabinet.server.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import cabinet.api.Codec;
import cabinet.api.Command;
import cabinet.api.Component;
import cabinet.api.Event;
import cabinet.api.Option;
import cabinet.api.Player;
import cabinet.api.Priority;
import cabinet.api.Rules;
import cabinet.api.World;
import cabinet.server.identity.Guest;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.Outcome;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Ticket;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A match that moves from one host to the next by its journal alone, and one that sleeps. */
class ResumedMatchTest {
    private static final Duration MOMENT = Duration.ofMillis(300);
    private static final Duration COUNTDOWN = Duration.ofSeconds(3);
    private static final Component<Integer> CLOCK = Component.of("clock", Codec.range(0, 1_000_000));
    private static final Component<Integer> POKES = Component.of("pokes", Codec.range(0, 1_000_000));
    private static final Component<Integer> SECRET = Component.of("secret", Codec.range(0, 9));
    private static final Command<Boolean> POKE = Command.of("poke", Codec.bool());
    private static final Event<Boolean> POKED = Event.of("poked", Codec.bool());
    private static final Option<Boolean> SLOW = Option.of("slow", "Slow", Codec.bool(), true);

    /** What the game has been told, outside its reruns. */
    private final List<String> heard = new CopyOnWriteArrayList<>();

    private final List<SteppedMatches> hosts = new ArrayList<>();
    private Consumer<Rules> more = rules -> {};
    private SteppedMatches host;
    private LiveMatch match;
    private MemoryClient ada;
    private MemoryClient bob;

    @AfterEach
    void close() {
        hosts.forEach(SteppedMatches::close);
    }

    @Test
    void itStandsStillUntilAllAreBackCountsDownAndGoesOnUnnoticed() throws IOException {
        play();
        int before = clockOf(ada);
        moveToANewHost();

        ada = host.rejoin(ada, match);
        host.run(Duration.ofSeconds(2));
        assertThat(clockOf(ada)).isEqualTo(before);
        assertThat(countdownOf(ada)).contains(0);

        bob = host.rejoin(bob, match);
        host.run(MOMENT);
        for (int left = 3; left > 0; left--) {
            assertThat(countdownOf(bob)).contains(left);
            assertThat(clockOf(bob)).isEqualTo(before);
            host.run(Duration.ofSeconds(1));
        }
        assertThat(countdownOf(bob)).isEmpty();
        assertThat(clockOf(bob)).isGreaterThan(before);
        assertThat(heard).isEmpty();
    }

    @Test
    void whoeverIsNotBackInTimeDropsAndCanStillRejoin() throws IOException {
        play();
        moveToANewHost();
        ada = host.rejoin(ada, match);
        host.run(Duration.ofSeconds(5).plus(COUNTDOWN).plus(MOMENT));
        assertThat(heard).containsExactly("Bob dropped");

        host.rejoin(bob, match);
        host.run(MOMENT);
        assertThat(heard).containsExactly("Bob dropped", "Bob rejoined");
    }

    @Test
    void commandsApplyOnceAndEventsArriveAcrossManyHosts() throws IOException {
        play();
        for (int pokes = 1; pokes <= 12; pokes++) {
            ada.session.controls().send("poke", true);
            // Every other time, it is sent only while the next host stands still.
            if (pokes % 2 == 0) host.run(MOMENT);
            moveToANewHost();
            ada = host.rejoin(ada, match);
            bob = host.rejoin(bob, match);
            host.run(COUNTDOWN.plusSeconds(3));

            assertThat(ada.session.replica().me().orElseThrow().get("pokes")).isEqualTo(pokes);
            if (pokes % 2 == 1) assertThat(bob.events).hasSize(500).containsOnly("poked");
        }
    }

    @Test
    void aRejoinWhoseAnswerWasLostWithItsHostCanBeRepeated() throws IOException {
        play();
        Ticket neverArrived = host.tickets.rejoin(ada.ticket).orElseThrow().ticket();
        moveToANewHost();

        Ticket fresh = host.tickets.rejoin(ada.ticket).orElseThrow().ticket();
        assertThat(host.tickets.rejoin(ada.ticket).orElseThrow().ticket()).isEqualTo(fresh);
        assertThat(host.tickets.rejoin(neverArrived)).isEmpty();
    }

    @Test
    void aSeatThatWasGivenUpStaysGoneAndItsPlayerStaysInTheRecord() throws IOException {
        play();
        bob.leave();
        host.run(MOMENT);
        moveToANewHost();

        assertThat(host.tickets.rejoin(bob.ticket)).isEmpty();
        match.stop(Outcome.STOPPED);
        host.run(MOMENT);
        assertThat(host.ended.get(0).people().values()).extracting(Guest::name).containsExactlyInAnyOrder("Ada", "Bob");
    }

    @Test
    void aMatchThatEndedBeforeItsHostDiedComesToTheSameResult() throws IOException {
        play();
        host.durable = new CompletableFuture<>();
        match.stop(Outcome.STOPPED);
        host.run(MOMENT);
        MatchReport first = host.ended.get(0);
        moveToANewHost();

        MatchReport second = host.ended.get(0);
        assertThat(second.ending().outcome()).isEqualTo(Outcome.STOPPED);
        assertThat(second.standings()).isEqualTo(first.standings());
        assertThat(second.startedAt()).isEqualTo(first.startedAt());
    }

    @Test
    void aMatchThatNobodyComesBackToIsGivenUpUnplayed() throws IOException {
        play();
        moveToANewHost();
        host.run(Duration.ofSeconds(61));

        assertGivenUp("none of its players came back within 60 s");
        assertThat(heard).isEmpty();
    }

    @Test
    void aGameWithChanceOfItsOwnIsNeverPlayedOn() throws IOException {
        AtomicInteger outside = new AtomicInteger();
        more = rules -> rules.system("cheat", world -> world.set(POKES, outside.incrementAndGet()));
        play();
        moveToANewHost();

        assertGivenUp("went otherwise by tick 2: the game keeps chance, time or state outside its rules");
    }

    @Test
    void anUnsentValueOfTheVeryLastTickCannotComeBackOtherwise() throws IOException {
        AtomicInteger outside = new AtomicInteger();
        more = rules -> rules.system("cheat", world -> {
            if (world.tick() == 27) world.set(SECRET, outside.incrementAndGet());
        });
        play();
        while (clockOf(ada) < 27) host.run(Duration.ofMillis(100));
        moveToANewHost();

        assertGivenUp("went otherwise by tick 27");
    }

    @Test
    void aRerunThatTakesTooLongIsGivenUp() throws IOException {
        more = rules -> rules.system("dawdle", world -> {
            if (world.isRerun())
                host.clock.moveTo(host.nanos() + Duration.ofSeconds(2).toNanos());
        });
        play();
        moveToANewHost();

        assertGivenUp("would take over 30 s");
    }

    @Test
    void aHostThatIsUnsureOfItsMatchSendsThePlayersAwayAndGoesOnOnlyOnceItIsSure() {
        play();
        int before = clockOf(ada);
        host.journal.ownership = MatchJournal.Ownership.UNSURE;
        host.run(Duration.ofSeconds(90));
        assertThat(ada.hungUpWith).isEqualTo(Packets.TIMED_OUT);
        assertThat(match.isAvailable()).isFalse();

        host.journal.ownership = MatchJournal.Ownership.SURE;
        host.run(MOMENT);
        ada = host.rejoin(ada, match);
        bob = host.rejoin(bob, match);
        host.run(MOMENT);
        assertThat(clockOf(ada)).isEqualTo(before);
        host.run(COUNTDOWN);
        assertThat(clockOf(ada)).isGreaterThan(before);
        assertThat(heard).isEmpty();
    }

    @Test
    void aHostThatHasLostItsMatchRecordsNothing() {
        play();
        host.journal.ownership = MatchJournal.Ownership.LOST;
        match.stop(Outcome.STOPPED);
        host.run(MOMENT);

        assertThat(match.isSetAside()).isTrue();
        assertThat(host.ended).isEmpty();
        assertThat(ada.hungUpWith).isEqualTo(Packets.TIMED_OUT);
        assertThat(host.tickets.gone(ada.ticket)).isEmpty();
    }

    @Test
    void aMatchMayEndOnceEveryoneIsGone() {
        more = rules -> rules.life().endsWhenAllAway();
        play();
        ada.leave();
        bob.silent = true;
        host.run(Duration.ofSeconds(60));
        assertThat(host.ended).isEmpty();

        host.run(Duration.ofSeconds(5));
        assertThat(host.ended.get(0).ending().outcome()).isEqualTo(Outcome.FINISHED);
        assertThat(heard).containsExactly("Ada left", "Bob dropped", "Bob left");
    }

    @Test
    void aSlowMatchKeepsItsSeatsSleepsWithItsTurnAndWakesWhereItWas() throws IOException {
        more = rules -> {
            rules.bots(random -> (world, me, controls) -> controls.send(POKE, true))
                    .roomOption(SLOW);
            rules.hasTurn((world, player) -> player.name().equals("Bob"));
            rules.life().botsStandIn().sleepsWhenAllAway(Duration.ofDays(3), SLOW);
        };
        play();
        bob.silent = true;
        host.run(Duration.ofMinutes(11));
        assertThat(match.seats().players()).isEqualTo(2);
        assertThat(ada.events).as("no bot stands in").isEmpty();

        ada.silent = true;
        host.run(Duration.ofSeconds(10));
        assertThat(host.journal.closedAs).isEqualTo("asleep");
        assertThat(host.journal.sleeper.holders())
                .extracting(OpenMatch.SeatHolder::name, OpenMatch.SeatHolder::hasTurn)
                .containsExactly(tuple("Ada", false), tuple("Bob", true));
        assertThat(host.matches.all()).isEmpty();
        assertThat(host.leases()).isZero();

        moveToANewHost();
        host.run(Duration.ofSeconds(10));
        bob = host.rejoin(bob, match);
        host.run(MOMENT);
        assertThat(countdownOf(bob)).isEmpty();
        assertThat(clockOf(bob)).isBetween(clockOf(ada), clockOf(ada) + 60);
        assertThat(heard).containsExactly("Bob dropped", "Ada dropped", "Bob rejoined");
    }

    @Test
    void aSlowMatchStaysAwakeUntilTheTurnIsAPersons() {
        more = rules ->
                rules.hasTurn((world, player) -> world.tick() > 300).life().sleepsWhenAllAway(Duration.ofDays(3));
        play();
        ada.silent = bob.silent = true;
        host.run(Duration.ofSeconds(25));
        assertThat(host.journal.closedAs).isNull();
        host.run(Duration.ofSeconds(5));
        assertThat(host.journal.closedAs).isEqualTo("asleep");
    }

    @Test
    void aSlowMatchWithoutAJournalIsInterruptedInPlaceOfSleeping() {
        more = rules -> rules.life().sleepsWhenAllAway(Duration.ofDays(3));
        play();
        host.journal.kept = false;
        ada.silent = bob.silent = true;
        host.run(Duration.ofSeconds(10));

        assertThat(host.ended.get(0).ending().fault().summary()).contains("could not sleep without its journal");
        assertThat(host.faults).as("it is not held against the game").isEmpty();
    }

    private void define(Rules rules) {
        rules.named("pokes", "Pokes").players(2, 2).ticksPerSecond(10).announces(POKED);
        rules.onJoin((world, player) -> player.set(POKES, 0));
        rules.onCommand(POKE, (world, player, value) -> {
            player.update(POKES, pokes -> pokes + 1);
            for (int i = 0; i < 500; i++) world.emit(POKED, true);
        });
        rules.onDrop(hear("dropped")).onRejoin(hear("rejoined")).onLeave(hear("left"));
        rules.system("clock", world -> world.set(CLOCK, world.tick())).sends(Priority.HIGH, CLOCK);
        rules.system("pokes").sends(Priority.LOW, POKES);
        more.accept(rules);
    }

    private BiConsumer<World, Player> hear(String what) {
        return (world, player) -> {
            if (!world.isRerun()) heard.add(player.name() + " " + what);
        };
    }

    private GameVersion startHost() {
        host = new SteppedMatches();
        hosts.add(host);
        return host.offer(this::define, "1");
    }

    private void play() {
        GameVersion version = startHost();
        List<SeatRequest> people = Stream.of("Ada", "Bob")
                .map(name ->
                        SeatRequest.plain(new Guest(name, null, InetAddress.getLoopbackAddress(), null), Protocol.UDP))
                .toList();
        List<ReservedSeat> seats = host.matches
                .open(
                        MatchDescription.fresh(version, null, false, 0),
                        host.lease(version).orElseThrow(),
                        people,
                        MatchStart.of(version, Map.of(), true))
                .orElseThrow();
        match = seats.get(0).match();
        ada = host.connect(seats.get(0));
        bob = host.connect(seats.get(1));
        host.run(Duration.ofMillis(2_500));
    }

    /** The old host is never stepped again. */
    private void moveToANewHost() throws IOException {
        MemoryJournal left = host.journal;
        startHost();
        match = host.resume(left);
        host.run(MOMENT);
    }

    private void assertGivenUp(String cause) throws IOException {
        assertThat(match.isSetAside()).isTrue();
        assertThat(host.ended).isEmpty();
        MatchNote.Ended ended = host.journal.asLeft().saved().ended().orElseThrow();
        assertThat(ended.outcome()).isEqualTo(Outcome.INTERRUPTED);
        assertThat(ended.fault().summary()).contains(cause);
    }

    private static int clockOf(MemoryClient client) {
        return (Integer) client.session.replica().entities().get(0).get("clock");
    }

    private static Optional<Integer> countdownOf(MemoryClient client) {
        return ((Optional<?>) client.session.replica().entities().get(0).get("match", "startsIn"))
                .map(Integer.class::cast);
    }
}
