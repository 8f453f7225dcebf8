package cabinet.server.lobby;

import cabinet.engine.Phase;
import cabinet.server.match.Catalog;
import cabinet.server.match.Edition;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.match.Seated;
import cabinet.server.seat.Guest;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives out seats. One lock makes each join a single step, so a crowd fills one match before the next is opened. */
public final class Matchmaker {
    private static final int REMEMBERED_PERMITS = 1024;

    /** Who still gets in. Rejoins always do. */
    public enum Doors {
        OPEN,
        /** Matches that are waiting go on filling, but no new one is opened. */
        CLOSING,
        SHUT
    }

    private final Catalog catalog;
    private final Matches matches;
    private final Capacity capacity;
    private final List<Gate> gates;

    /** The newest permits that have opened a match here. */
    private final Deque<String> usedPermits = new ArrayDeque<>();

    private volatile Doors doors = Doors.OPEN;

    public Matchmaker(Catalog catalog, Matches matches, Capacity capacity, List<Gate> gates) {
        this.catalog = catalog;
        this.matches = matches;
        this.capacity = capacity;
        this.gates = gates;
    }

    /** Doors that are shut stay so. */
    public synchronized void closeTo(Doors next) {
        if (doors != Doors.SHUT) doors = next;
    }

    /** Present once the host is draining. */
    public Optional<String> trouble() {
        return isOpen() ? Optional.empty() : Optional.of("the host takes no new players");
    }

    private boolean isOpen() {
        return doors == Doors.OPEN;
    }

    Optional<Edition> offered(String gameType) {
        return catalog.edition(gameType);
    }

    Edition edition(String gameType) {
        return offered(gameType).orElseThrow(() -> Refusals.unknownGameType(gameType));
    }

    /** Seats the guest in the fullest public match with room, or else a new one. Empty if that takes a used permit. */
    synchronized Optional<Seated> quickPlay(String gameType, JoinRequest request, String permit) {
        Edition current = edition(gameType);
        check(request.guest());
        Optional<Seated> seated = matches.all().stream()
                .filter(match -> match.room().isEmpty() && isJoinable(match, current))
                .filter(match -> isOpen() || !match.hasStarted())
                .sorted(Comparator.comparingInt(match -> -match.seats().players()))
                .flatMap(match -> seatIn(match, request).stream())
                .findFirst();
        if (seated.isPresent() || usedPermits.contains(permit)) return seated;
        Seated first = open(gameType, null, request);
        usedPermits.addFirst(permit);
        if (usedPermits.size() > REMEMBERED_PERMITS) usedPermits.removeLast();
        return Optional.of(first);
    }

    /** Empty if the match is full or takes no more players. */
    synchronized Optional<Seated> join(LiveMatch match, JoinRequest request) {
        check(request.guest());
        return seatIn(match, request);
    }

    /** Starts a private room's match, with plain options that have been checked. */
    synchronized void start(LiveMatch match, Map<String, Object> options, boolean bots) {
        capacity.makeRoomToStart(match);
        match.start(options, bots);
    }

    /** Opens a match of the game type's current version, with the guest in it. */
    synchronized Seated open(String gameType, @Nullable String room, JoinRequest request) {
        checkNewRoom(request.guest());
        for (Gate gate : gates) gate.checkNewMatch(request.guest());
        while (true) {
            Edition edition = edition(gameType);
            // Before the lease is taken, since both may refuse.
            SeatRequest first = request.checkedFor(edition);
            capacity.makeRoomToOpen(edition, request.guest());
            Optional<Catalog.Lease> lease = catalog.lease(edition);
            // Another version became current just now.
            if (lease.isEmpty()) continue;
            return matches.open(
                            edition,
                            lease.get(),
                            room,
                            seats -> seats.reserve(first).orElseThrow())
                    .orElseThrow(() -> capacity.refusal(Shares.Shortage.GAME_IDS));
        }
    }

    synchronized Seated watch(LiveMatch match, Guest guest) {
        check(guest);
        return match.seats()
                .watch(guest)
                .map(reservation -> new Seated(match, reservation))
                .orElseThrow(() -> Refusals.of(JoinError.MATCH_FULL, "the match takes no more spectators"));
    }

    void checkNewRoom(Guest guest) {
        if (!isOpen()) throw shuttingDown();
        check(guest);
    }

    private static RuntimeException shuttingDown() {
        return Refusals.of(JoinError.UNAVAILABLE, "the host is shutting down and takes no new players");
    }

    private void check(Guest guest) {
        if (doors == Doors.SHUT) throw shuttingDown();
        for (Gate gate : gates) gate.checkGuest(guest);
    }

    private static Optional<Seated> seatIn(LiveMatch match, JoinRequest request) {
        return match.seats()
                .reserve(request.checkedFor(match.edition()))
                .map(reservation -> new Seated(match, reservation));
    }

    /** A match on an older version takes newcomers only while its players could not start without them. */
    private static boolean isJoinable(LiveMatch match, Edition current) {
        Edition edition = match.edition();
        if (!edition.gameType().equals(current.gameType()) || !match.seats().isAdmitting()) return false;
        return edition.hash().equals(current.hash())
                || (match.status().phase() == Phase.WAITING
                        && !edition.info().canStart(match.seats().players(), true));
    }
}
