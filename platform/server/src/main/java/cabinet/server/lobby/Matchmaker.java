package cabinet.server.lobby;

import cabinet.engine.Phase;
import cabinet.server.capacity.Capacity;
import cabinet.server.identity.AdmissionRule;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchDescription;
import cabinet.server.match.MatchStart;
import cabinet.server.match.Matches;
import cabinet.server.match.ReservedSeat;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives out seats. One lock makes each join a single step, so a crowd fills one match before the next is opened. */
public final class Matchmaker {
    private static final int REMEMBERED_PERMITS = 1024;

    /** Who still gets in. Rejoins always do. */
    public enum Intake {
        OPEN,
        /** Matches that are waiting go on filling, but no new one is opened. */
        DRAINING,
        CLOSED
    }

    private final GameCatalog catalog;
    private final Matches matches;
    private final Capacity capacity;
    private final List<AdmissionRule> admissionRules;

    /** The newest permits that have opened a match here. */
    private final Deque<String> usedPermits = new ArrayDeque<>();

    private volatile Intake intake = Intake.OPEN;

    public Matchmaker(GameCatalog catalog, Matches matches, Capacity capacity, List<AdmissionRule> admissionRules) {
        this.catalog = catalog;
        this.matches = matches;
        this.capacity = capacity;
        this.admissionRules = admissionRules;
    }

    /** Doors that are shut stay so. */
    public synchronized void restrictIntake(Intake next) {
        if (intake != Intake.CLOSED) intake = next;
    }

    /** Present once the host is draining. */
    public Optional<String> trouble() {
        return isOpen() ? Optional.empty() : Optional.of("the host takes no new players");
    }

    private boolean isOpen() {
        return intake == Intake.OPEN;
    }

    Optional<GameVersion> offered(String gameType) {
        return catalog.gameVersion(gameType);
    }

    GameVersion gameVersion(String gameType) {
        return offered(gameType)
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.UNKNOWN_GAME_TYPE,
                        "there is no game type \"" + gameType + "\"; /api/game-types lists them"));
    }

    /** Seats the guest in the fullest public match with room, or else a new one. Empty if that takes a used permit. */
    synchronized Optional<ReservedSeat> quickPlay(String gameType, JoinRequest request, String permit) {
        GameVersion current = gameVersion(gameType);
        check(request.guest());
        Optional<ReservedSeat> seated = matches.all().stream()
                .filter(match -> match.isPublic() && isJoinable(match, current))
                .filter(match -> isOpen() || !match.hasStarted())
                .sorted(Comparator.comparingInt(match -> -match.seats().players()))
                .flatMap(match -> seatIn(match, request).stream())
                .findFirst();
        if (seated.isPresent() || usedPermits.contains(permit)) return seated;
        ReservedSeat first = open(gameType, null, request);
        usedPermits.addFirst(permit);
        if (usedPermits.size() > REMEMBERED_PERMITS) usedPermits.removeLast();
        return Optional.of(first);
    }

    /** Empty if the match is full or takes no more players. */
    synchronized Optional<ReservedSeat> join(LiveMatch match, JoinRequest request) {
        check(request.guest());
        return seatIn(match, request);
    }

    /** Starts a private room's match, with plain options that have been checked. */
    synchronized void start(LiveMatch match, MatchStart start) {
        capacity.makeRoomToStart(match);
        match.start(start);
    }

    /** Opens a match of the game type's current version, with the guest in it. */
    synchronized ReservedSeat open(String gameType, @Nullable String room, JoinRequest request) {
        checkNewRoom(request.guest());
        for (AdmissionRule rule : admissionRules) rule.checkNewMatch(request.guest());
        while (true) {
            GameVersion gameVersion = gameVersion(gameType);
            // Before the lease is taken, since both may refuse.
            SeatRequest first = request.checkedFor(gameVersion);
            capacity.makeRoomToOpen(gameVersion, request.guest());
            Optional<GameCatalog.Lease> lease = catalog.lease(gameVersion);
            // Another version became current just now.
            if (lease.isEmpty()) continue;
            return matches.open(MatchDescription.fresh(gameVersion, room), lease.get(), List.of(first))
                    .map(seats -> seats.get(0))
                    .orElseThrow(capacity::noFreeGameId);
        }
    }

    synchronized ReservedSeat watch(LiveMatch match, Guest guest) {
        check(guest);
        return match.seats()
                .watch(guest)
                .map(reservation -> new ReservedSeat(match, reservation))
                .orElseThrow(() -> RequestRefusal.of(JoinError.MATCH_FULL, "the match takes no more spectators"));
    }

    void checkNewRoom(Guest guest) {
        if (!isOpen()) throw shuttingDown();
        check(guest);
    }

    private static RuntimeException shuttingDown() {
        return RequestRefusal.of(JoinError.UNAVAILABLE, "the host is shutting down and takes no new players");
    }

    private void check(Guest guest) {
        if (intake == Intake.CLOSED) throw shuttingDown();
        for (AdmissionRule rule : admissionRules) rule.checkGuest(guest);
    }

    private static Optional<ReservedSeat> seatIn(LiveMatch match, JoinRequest request) {
        return match.seats()
                .reserve(request.checkedFor(match.gameVersion()))
                .map(reservation -> new ReservedSeat(match, reservation));
    }

    /** A match on an older version takes newcomers only while its players could not start without them. */
    private static boolean isJoinable(LiveMatch match, GameVersion current) {
        GameVersion gameVersion = match.gameVersion();
        if (!gameVersion.gameType().equals(current.gameType()) || !match.seats().isAdmitting()) return false;
        return gameVersion.hash().equals(current.hash())
                || (match.status().phase() == Phase.WAITING
                        && !gameVersion.info().canStart(match.seats().players(), true));
    }
}
