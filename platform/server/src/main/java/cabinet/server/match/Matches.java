package cabinet.server.match;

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
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The host's matches, under a watchdog. Reading takes no lock; opening a match takes this one. */
public final class Matches implements AutoCloseable {
    private static final Duration PRIVATE_REJOIN_WINDOW = Duration.ofMinutes(10);

    private final GameIds ids;
    private final Venue venue;
    private final SecureRandom seeds = new SecureRandom();
    private final Strain strain = new Strain(Runtime.getRuntime().availableProcessors());
    private final StartTurns startTurns = new StartTurns(Runtime.getRuntime().availableProcessors());
    private final FastForward fastForward = new FastForward();
    private final Timetable timetable = new Timetable();
    private final ScheduledExecutorService rounds =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "watchdog"));

    public Matches(GameIds ids, Venue venue) {
        this.ids = ids;
        this.venue = venue;
        Watchdog watchdog = new Watchdog();
        Gauges gauges = new Gauges(venue.couriers());
        long millis = 1000 / Watchdog.ROUNDS_PER_SECOND;
        var unused = rounds.scheduleWithFixedDelay(
                () -> {
                    watchdog.makeRound(ids.holders());
                    startTurns.renew(strain.take(gauges.read(ids.holders())));
                },
                millis,
                millis,
                TimeUnit.MILLISECONDS);
    }

    /** In order of game ID. */
    public List<LiveMatch> all() {
        return ids.holders().stream().map(thread -> thread.live).toList();
    }

    public Optional<LiveMatch> find(String matchId) {
        return all().stream().filter(match -> match.matchId().equals(matchId)).findFirst();
    }

    /** The player-ticks a second that all matches come to, if every place in them is filled. */
    public long work() {
        return all().stream().mapToLong(LiveMatch::work).sum();
    }

    /** Whether another match could be opened. */
    public boolean haveRoom() {
        return ids.holders().size() < UserId.GAMES && !areStrained();
    }

    /** Whether the matches, once those that wait have started, take all the CPU that they may. */
    public boolean areStrained() {
        return strain.isTooMuch(work());
    }

    /** Whether they would if only this one of those that wait were started. */
    public boolean wouldBeStrainedBy(LiveMatch starting) {
        return strain.isTooMuch(all().stream()
                .filter(match -> match == starting || match.hasStarted())
                .mapToLong(LiveMatch::work)
                .sum());
    }

    public StartTurns startTurns() {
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
    public synchronized Optional<Seated> open(
            Edition edition, Catalog.Lease lease, @Nullable String room, Function<SeatTable, Reservation> first) {
        OptionalInt game = ids.nextFree();
        if (game.isPresent()) return Optional.of(openAt(game.getAsInt(), edition, lease, room, first));
        lease.release();
        return Optional.empty();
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
        List<LiveMatch> left = all();
        for (LiveMatch match : left) match.stop(Outcome.INTERRUPTED);
        for (LiveMatch match : left) match.closed().join();
        rounds.shutdownNow();
    }

    private Seated openAt(
            int game,
            Edition edition,
            Catalog.Lease lease,
            @Nullable String room,
            Function<SeatTable, Reservation> first) {
        String matchId = UUID.randomUUID().toString();
        SeatTable seats = new SeatTable(game, matchId, edition.info().maxPlayers(), venue.tickets(), venue.nanos());
        seats.setRejoinWindow(room == null ? edition.info().rejoinWindow() : PRIVATE_REJOIN_WINDOW);
        Reservation reservation = first.apply(seats);
        String opener = reservation.seat().guest().network();
        LiveMatch live = new LiveMatch(edition, lease, seats, room, opener, seeds.nextLong(), venue);
        MatchThread thread = new MatchThread(live, venue, fastForward, timetable);
        ids.take(game, thread);
        var unused = live.closed().thenRun(() -> ids.free(game));
        thread.start();
        return new Seated(live, reservation);
    }
}
