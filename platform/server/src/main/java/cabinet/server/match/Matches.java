package cabinet.server.match;

import cabinet.server.background.BackgroundThread;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Reservation;
import cabinet.server.seat.SeatTable;
import cabinet.wire.Outcome;
import cabinet.wire.UserId;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The host's matches, under a watchdog. Reading takes no lock; opening a match takes this one. */
public final class Matches implements AutoCloseable {
    private static final Duration PRIVATE_REJOIN_WINDOW = Duration.ofMinutes(10);

    private final GameIds ids;
    private final MatchServices services;
    private final SecureRandom seeds = new SecureRandom();
    private final StartThrottle startTurns =
            new StartThrottle(Runtime.getRuntime().availableProcessors());
    private final FastForward fastForward = new FastForward();
    private final TickStagger stagger = new TickStagger();
    private final List<MatchThread> threads = new CopyOnWriteArrayList<>();
    private final BackgroundThread rounds = new BackgroundThread("watchdog");
    private volatile MatchLoads load = MatchLoads.NONE;

    public Matches(GameIds ids, MatchServices services) {
        this.ids = ids;
        this.services = services;
        Watchdog watchdog = new Watchdog();
        LoadMeter gauges =
                new LoadMeter(services.transports(), Runtime.getRuntime().availableProcessors());
        rounds.every(Watchdog.ROUND, () -> {
            watchdog.makeRound(List.copyOf(threads));
            load = gauges.read(List.copyOf(threads));
            startTurns.renew(Math.max(0, 1 - Math.max(load.latest(), load.total())));
        });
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

    /** The player-ticks a second that all matches come to, if every place in them is filled. */
    public long work() {
        return all().stream().mapToLong(LiveMatch::work).sum();
    }

    /** Whether another match could be opened without one giving way. */
    public boolean haveRoom() {
        return all().size() < UserId.GAMES && load.total() < 1;
    }

    public MatchLoads load() {
        return load;
    }

    public TickTimes tickTimes() {
        return services.tickTimes();
    }

    public StartThrottle startTurns() {
        return startTurns;
    }

    /** How many matches that this network opened still hold a game ID. */
    public long openedBy(String network) {
        return all().stream().filter(match -> network.equals(match.opener())).count();
    }

    /**
     * Opens a match with its first seat, since an empty one would be discarded at once. Empty if every game ID is in
     * use; the lease is then released.
     */
    public synchronized Optional<ReservedSeat> open(
            GameVersion gameVersion,
            GameCatalog.Lease lease,
            @Nullable String room,
            Function<SeatTable, Reservation> first) {
        OptionalInt game = ids.nextFree();
        if (game.isPresent()) return Optional.of(openAt(game.getAsInt(), gameVersion, lease, room, first));
        lease.release();
        return Optional.empty();
    }

    /** Ends a match, unless somebody has just connected to it. Its game ID is free at once, and its record follows. */
    public void evict(LiveMatch match) {
        if (!match.seats().closeIfUnattended(match.hasStarted() ? Departure.INTERRUPTED : Departure.EXPIRED)) return;
        match.stop(Outcome.INTERRUPTED);
        ids.free(match.seats());
    }

    /** Discards the matches that have not started. */
    public void discardWaiting() {
        for (LiveMatch match : all()) {
            if (!match.hasStarted()) match.stop(Outcome.INTERRUPTED);
        }
    }

    /** Interrupts every match, and waits until each is recorded and its players are told. */
    @Override
    public void close() {
        List<LiveMatch> left = threads.stream().map(thread -> thread.live).toList();
        for (LiveMatch match : left) match.stop(Outcome.INTERRUPTED);
        for (LiveMatch match : left) match.closed().join();
        rounds.close();
    }

    private ReservedSeat openAt(
            int game,
            GameVersion gameVersion,
            GameCatalog.Lease lease,
            @Nullable String room,
            Function<SeatTable, Reservation> first) {
        String matchId = UUID.randomUUID().toString();
        SeatTable seats =
                new SeatTable(game, matchId, gameVersion.info().maxPlayers(), services.tickets(), services.nanos());
        seats.setRejoinWindow(room == null ? gameVersion.info().rejoinWindow() : PRIVATE_REJOIN_WINDOW);
        Reservation reservation = first.apply(seats);
        String opener = reservation.seat().guest().network();
        LiveMatch live = new LiveMatch(gameVersion, lease, seats, room, opener, seeds.nextLong(), services);
        MatchThread thread = new MatchThread(live, services, fastForward, stagger);
        ids.take(seats);
        threads.add(thread);
        var unused = live.closed().thenRun(() -> {
            ids.free(seats);
            threads.remove(thread);
        });
        thread.start();
        return new ReservedSeat(live, reservation);
    }
}
