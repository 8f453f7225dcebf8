package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.rules.GameInfo;
import cabinet.server.background.BackgroundThread;
import cabinet.server.identity.Guest;
import cabinet.server.seat.Departure;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.MatchTag;
import cabinet.server.seat.Reservation;
import cabinet.server.seat.SavedSeat;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatLog;
import cabinet.server.seat.SeatRequest;
import cabinet.server.seat.SeatTable;
import cabinet.server.seat.Tickets;
import cabinet.wire.UserId;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The host's matches, under a watchdog. Reading takes no lock; opening a match takes this one. */
public final class Matches implements AutoCloseable {
    private static final Duration PRIVATE_REJOIN_WINDOW = Duration.ofMinutes(10);
    private static final Duration SUSPEND_WITHIN = Duration.ofSeconds(2);

    /** A backend has yet to get the admissions to its players. */
    private static final Duration ARRANGED_ROOM_WAITS = Duration.ofMinutes(2);

    private final GameIds ids;
    private final MatchServices services;

    private final FastForward fastForward;
    private final TickStagger stagger = new TickStagger();
    private final CatchUp.Turns rerunTurns = new CatchUp.Turns();
    private final List<MatchThread> threads = new CopyOnWriteArrayList<>();
    private final BackgroundThread rounds = new BackgroundThread("watchdog");

    public Matches(GameIds ids, MatchServices services) {
        this.ids = ids;
        this.services = services;
        this.fastForward = new FastForward(services.tickClock());
        Watchdog watchdog = new Watchdog();
        rounds.every(Watchdog.ROUND, () -> watchdog.makeRound(List.copyOf(threads)));
        rounds.every(TickTimes.PERIOD, services.tickTimes()::beginPeriod);
    }

    /** Those that hold a game ID, oldest first. */
    public List<LiveMatch> all() {
        return threads.stream()
                .map(thread -> thread.live)
                .filter(match -> ids.isHeldBy(match.seats()))
                .toList();
    }

    public Optional<LiveMatch> find(String matchId) {
        return all().stream().filter(match -> match.matchId().equals(matchId)).findFirst();
    }

    public List<LiveMatch> tagged(MatchTag tag) {
        return all().stream().filter(match -> match.tag.equals(tag)).toList();
    }

    /** Takes each seat whose guest is given a reason, on any match. */
    public void freeSeats(BiFunction<Guest, String, Optional<Tickets.Gone>> reasonInMatch) {
        for (LiveMatch match : all()) {
            for (Seat seat : match.seats().seats())
                reasonInMatch
                        .apply(seat.guest(), match.matchId())
                        .ifPresent(gone -> match.seats().free(seat, gone));
        }
    }

    public Map<LiveMatch, TickProgress> progressOfRunning() {
        return threads.stream()
                .filter(thread -> thread.live.status().phase() == Phase.RUNNING && thread.live.isAvailable())
                .collect(Collectors.toMap(thread -> thread.live, MatchThread::progress));
    }

    public DroppedPackets droppedPackets() {
        return services.droppedPackets();
    }

    public TickTimes tickTimes() {
        return services.tickTimes();
    }

    /**
     * The one way to open a match. It needs at least one person or a screen, since an empty match is discarded at once, and counts
     * against the first one's network.
     *
     * @return their seats in the same order; empty if every game ID is in use, and the lease is then released
     */
    public synchronized Optional<List<ReservedSeat>> open(
            MatchDescription description, GameCatalog.Lease lease, List<SeatRequest> people, MatchStart plan) {
        OptionalInt game = ids.nextFree();
        if (game.isEmpty()) {
            lease.release();
            return Optional.empty();
        }
        String opener = people.get(0).guest().network();
        MatchJournal journal = services.journals().open(MatchNote.Opened.of(description, opener));
        LiveMatch live = create(description, lease, game.getAsInt(), opener, journal);
        live.plan(plan);
        live.setAvailable(true);
        List<Reservation> given = people.get(0).screen()
                ? live.seats().watch(people.get(0)).stream().toList()
                : live.seats().reserve(people);
        List<ReservedSeat> reserved =
                given.stream().map(seat -> new ReservedSeat(live, seat)).toList();
        launch(live, null);
        return Optional.of(reserved);
    }

    /** The same for a match that has a journal, whose people have their seats. It is rerun on its own thread. */
    public synchronized Optional<LiveMatch> resume(GameCatalog.Installed version, Resumption resumption) {
        SavedMatch saved = resumption.saved();
        MatchNote.Opened opened = saved.opened();
        OptionalInt game = saved.seats().stream()
                .reduce((older, newer) -> newer)
                .map(seat -> ids.nextFree(UserId.game(seat.userId())))
                .orElseGet(ids::nextFree);
        if (game.isEmpty()) return Optional.empty();
        var description = new MatchDescription(
                opened.matchId(),
                version.gameVersion(),
                opened.room(),
                opened.seed(),
                opened.ranked(),
                Objects.requireNonNullElse(opened.arrangedFor(), 0));
        LiveMatch live =
                create(description, version.lease().get(), game.getAsInt(), opened.opener(), resumption.journal());
        live.seats().restore(saved.seats(), saved.everHeld().size());
        saved.started().ifPresent(started -> {
            if (!version.gameVersion().info().openMidMatch()) live.seats().stopAdmitting();
            live.reporter.begin(started.options(), started.at());
            live.publish(new LiveMatch.Status(Phase.RUNNING, 0, started.at()));
        });
        launch(live, resumption);
        return Optional.of(live);
    }

    /** Ends a match, unless somebody has just connected to it. Its game ID is free at once, and its record follows. */
    public void evict(LiveMatch match) {
        if (!match.seats().closeIfUnattended(match.hasStarted() ? Departure.INTERRUPTED : Departure.EXPIRED)) return;
        match.interrupt("the host needed the room for others while nobody was connected");
        ids.free(match.seats());
    }

    /** Suspends every match between two ticks. One that has no journal is interrupted, and its players are told. */
    @Override
    public void close() {
        List<LiveMatch> left = threads.stream().map(thread -> thread.live).toList();
        for (LiveMatch match : left) {
            if (match.journal.isKept()) match.control.suspend();
            else if (match.gameVersion().info().isEndless() && match.hasStarted()) match.renew();
            else match.interrupt("the host shut down, and the match had no journal to be resumed from");
        }
        CompletableFuture.allOf(left.stream().map(LiveMatch::closed).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SUSPEND_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        // These are in the middle of a long tick, or wait for a client to confirm its result.
        left.forEach(LiveMatch::suspend);
        rounds.close();
    }

    private LiveMatch create(
            MatchDescription description,
            GameCatalog.Lease lease,
            int game,
            @Nullable String opener,
            MatchJournal journal) {
        GameInfo info = description.gameVersion().info();
        SeatTable seats = new SeatTable(
                game,
                description.matchId(),
                info.maxPlayers(),
                services.tickets(),
                new SeatNotes(journal),
                services.nanos());
        if (description.isPublic()) {
            seats.setRejoinWindow(info.rejoinWindow());
        } else if (description.isArranged()) {
            seats.setRejoinWindow(ARRANGED_ROOM_WAITS);
            seats.setTimeToConnect(ARRANGED_ROOM_WAITS);
        } else {
            seats.setRejoinWindow(PRIVATE_REJOIN_WINDOW);
        }
        return new LiveMatch(description, lease, seats, opener, journal, services);
    }

    private void launch(LiveMatch live, @Nullable Resumption resumption) {
        if (live.description().isArranged()) live.seats().stopAdmitting();
        MatchThread thread = new MatchThread(live, resumption, services, fastForward, rerunTurns, stagger);
        ids.take(live.seats());
        threads.add(thread);
        var unused = live.closed().thenRun(() -> {
            ids.free(live.seats());
            threads.remove(thread);
        });
        thread.start();
    }

    private record SeatNotes(MatchJournal journal) implements SeatLog {
        @Override
        public void held(SavedSeat seat) {
            journal.note(new MatchNote.Held(seat));
        }

        @Override
        public void vacated(int serial) {
            journal.note(new MatchNote.Vacated(serial));
        }
    }
}
