package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.rules.GameInfo;
import cabinet.server.background.BackgroundThread;
import cabinet.server.seat.Departure;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.SeatRequest;
import cabinet.server.seat.SeatTable;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** The host's matches, under a watchdog. Reading takes no lock; opening a match takes this one. */
public final class Matches implements AutoCloseable {
    private static final Duration PRIVATE_REJOIN_WINDOW = Duration.ofMinutes(10);

    private final GameIds ids;
    private final MatchServices services;

    private final FastForward fastForward;
    private final TickStagger stagger = new TickStagger();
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

    public Map<LiveMatch, TickProgress> progressOfRunning() {
        return threads.stream()
                .filter(thread -> thread.live.status().phase() == Phase.RUNNING)
                .collect(Collectors.toMap(thread -> thread.live, MatchThread::progress));
    }

    public DroppedPackets droppedPackets() {
        return services.droppedPackets();
    }

    public TickTimes tickTimes() {
        return services.tickTimes();
    }

    /**
     * The one way to open a match. It needs at least one person, since an empty match is discarded at once, and counts
     * against the first one's network.
     *
     * @return their seats in the same order; empty if every game ID is in use, and the lease is then released
     */
    public synchronized Optional<List<ReservedSeat>> open(
            MatchDescription description, GameCatalog.Lease lease, List<SeatRequest> people) {
        OptionalInt game = ids.nextFree();
        if (game.isEmpty()) {
            lease.release();
            return Optional.empty();
        }
        GameInfo info = description.gameVersion().info();
        SeatTable seats = new SeatTable(
                game.getAsInt(), description.matchId(), info.maxPlayers(), services.tickets(), services.nanos());
        seats.setRejoinWindow(description.isPublic() ? info.rejoinWindow() : PRIVATE_REJOIN_WINDOW);
        LiveMatch live =
                new LiveMatch(description, lease, seats, people.get(0).guest().network(), services);
        List<ReservedSeat> reserved = people.stream()
                .map(person -> new ReservedSeat(live, seats.reserve(person).orElseThrow()))
                .toList();
        launch(live);
        return Optional.of(reserved);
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

    private void launch(LiveMatch live) {
        MatchThread thread = new MatchThread(live, services, fastForward, stagger);
        ids.take(live.seats());
        threads.add(thread);
        var unused = live.closed().thenRun(() -> {
            ids.free(live.seats());
            threads.remove(thread);
        });
        thread.start();
    }
}
