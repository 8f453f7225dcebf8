package cabinet.server.matchmaking;

import cabinet.engine.Phase;
import cabinet.engine.rules.GameInfo;
import cabinet.server.capacity.Capacity;
import cabinet.server.cluster.Permit;
import cabinet.server.identity.AdmissionRule;
import cabinet.server.identity.Guest;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchDescription;
import cabinet.server.match.MatchStart;
import cabinet.server.match.Matches;
import cabinet.server.match.ReservedSeat;
import cabinet.server.match.Resumption;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import cabinet.wire.UserId;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives out seats. One lock makes each join a single step, so a crowd fills one match before the next is opened. */
public final class Matchmaker {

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

    private volatile Intake intake = Intake.OPEN;

    public Matchmaker(GameCatalog catalog, Matches matches, Capacity capacity, List<AdmissionRule> admissionRules) {
        this.catalog = catalog;
        this.matches = matches;
        this.capacity = capacity;
        this.admissionRules = admissionRules;
    }

    /** An intake that is closed stays so. */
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

    public Optional<GameVersion> offered(String gameType) {
        return catalog.gameVersion(gameType);
    }

    public GameVersion gameVersion(String gameType) {
        return offered(gameType)
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.UNKNOWN_GAME_TYPE,
                        "there is no game type \"" + gameType + "\"; /api/game-types lists them"));
    }

    /** Those of which a joinable match has not started. */
    public Set<String> waitingGameTypes() {
        return matches.all().stream()
                .filter(match -> match.status().phase() == Phase.WAITING && isJoinable(match))
                .map(match -> match.gameVersion().gameType())
                .collect(Collectors.toSet());
    }

    /**
     * Seats a guest, or a party on one team, in the fullest joinable match or else a new one. Nobody is seated if that takes a
     * permit which is used.
     */
    public synchronized List<ReservedSeat> quickPlay(String gameType, List<JoinRequest> people, Permit permit) {
        people.forEach(person -> check(person.guest()));
        Optional<List<ReservedSeat>> seats = matches.all().stream()
                .filter(match -> match.gameVersion().gameType().equals(gameType) && isJoinable(match))
                .filter(match -> people.stream()
                        .allMatch(person -> person.isFreeFor(match.matchId()) && !match.hasDismissed(person.guest())))
                .sorted(Comparator.comparingInt(match -> -match.seats().players()))
                .map(match -> seatIn(match, people))
                .filter(given -> !given.isEmpty())
                .findFirst();
        if (seats.isPresent() || permit.isUsed()) return seats.orElse(List.of());
        List<ReservedSeat> first = open(gameType, Purpose.QUICK_PLAY, people, PartyTeams::inNewMatch);
        permit.use();
        return first;
    }

    /** Empty if the match is full or takes no more players. */
    public synchronized Optional<ReservedSeat> join(LiveMatch match, JoinRequest request) {
        check(request.guest());
        return seatIn(match, List.of(request)).stream().findFirst();
    }

    public synchronized List<ReservedSeat> openInRoom(String gameType, Purpose purpose, List<JoinRequest> people) {
        return open(gameType, purpose, people, (seats, info) -> seats);
    }

    /** In a game with teams, the people come team by team. */
    synchronized List<ReservedSeat> openRanked(String gameType, List<JoinRequest> people) {
        return open(gameType, Purpose.RANKED, people, (seats, info) -> {
            if (seats.size() != info.rankedPlayers())
                throw RequestRefusal.of(JoinError.UNAVAILABLE, "the game has just been upgraded; try again");
            if (info.schema().teams().isEmpty()) return seats;
            int each = seats.size() / info.schema().teams().size();
            return IntStream.range(0, seats.size())
                    .mapToObj(i -> seats.get(i).placedOn(i / each))
                    .toList();
        });
    }

    /** Runs a room's start in its turn. That may mean waiting, so the caller must hold no lock. */
    public void inStartTurn(Runnable start) {
        capacity.inStartTurn(start);
    }

    /** Starts a room's match if the host can carry it. One that starts by itself was given its share when it opened. */
    public synchronized void start(LiveMatch match, MatchStart start) {
        capacity.makeRoomToStart(match);
        match.start(start);
    }

    /**
     * Opens a match of the game type's current version, for all of these people or for none. It counts against the
     * first.
     */
    synchronized List<ReservedSeat> open(
            String gameType,
            Purpose purpose,
            List<JoinRequest> people,
            BiFunction<List<SeatRequest>, GameInfo, List<SeatRequest>> placing) {
        return open(
                gameType,
                purpose,
                people.stream().map(JoinRequest::guest).toList(),
                version -> placing.apply(seatRequests(people, version), version.info()));
    }

    /** Opens a room's match with nobody in it but its shared screen. */
    public synchronized ReservedSeat openForScreen(String gameType, Purpose purpose, Guest guest) {
        return open(gameType, purpose, List.of(guest), version -> List.of(SeatRequest.forScreen(guest)))
                .get(0);
    }

    private List<ReservedSeat> open(
            String gameType, Purpose purpose, List<Guest> guests, Function<GameVersion, List<SeatRequest>> seatsIn) {
        Guest opener = guests.get(0);
        if (!isOpen()) throw shuttingDown();
        guests.forEach(this::check);
        admissionRules.forEach(rule -> rule.checkNewMatch(opener));
        while (true) {
            GameVersion version = gameVersion(gameType);
            // Before the lease is taken, since these may refuse.
            List<SeatRequest> seats = seatsIn.apply(version);
            capacity.makeRoomToOpen(version, opener);
            Optional<GameCatalog.Lease> lease = catalog.lease(version);
            // Another version became current just now.
            if (lease.isEmpty()) continue;
            var description = MatchDescription.fresh(
                    version, purpose.room(), purpose.ranked(), purpose.arranged() ? seats.size() : 0);
            return matches.open(
                            description, lease.get(), seats, MatchStart.of(version, purpose.options(), purpose.bots()))
                    .orElseThrow(capacity::noFreeGameId);
        }
    }

    /**
     * Whether this host should take up a match that has none. Its players were let in long ago, so it is left only to a
     * node that is less busy.
     */
    public boolean canResume(boolean anotherHasRoom) {
        return isOpen() && matches.all().size() < UserId.GAMES && (capacity.hasRoom() || !anotherHasRoom);
    }

    /** Waking a match counts as opening one. */
    public synchronized void makeRoomToWake(GameVersion version, Guest waker) {
        if (!isOpen()) throw shuttingDown();
        admissionRules.forEach(rule -> rule.checkNewMatch(waker));
        capacity.makeRoomToOpen(version, waker);
    }

    /** Empty if the host is closing, or every game ID is in use. */
    public synchronized Optional<LiveMatch> resume(GameCatalog.Installed version, Resumption resumption) {
        return isOpen() ? matches.resume(version, resumption) : Optional.empty();
    }

    /** A version that a match began on. It may block. */
    public Optional<GameCatalog.Installed> installed(String hash, String gameType) {
        return catalog.installed(hash, gameType);
    }

    public ReservedSeat watch(LiveMatch match, Guest guest) {
        return watch(match, SeatRequest.plain(guest, Protocol.WEBSOCKET));
    }

    /** For a spectator or a screen. */
    public synchronized ReservedSeat watch(LiveMatch match, SeatRequest request) {
        check(request.guest());
        return match.seats()
                .watch(request)
                .map(reservation -> new ReservedSeat(match, reservation))
                .orElseThrow(() -> RequestRefusal.of(JoinError.MATCH_FULL, "the match takes no more spectators"));
    }

    /** Tells each match whether newcomers still go to its version. */
    public void noteSupersededMatches() {
        for (LiveMatch match : matches.all()) match.setSuperseded(!isOffered(match.gameVersion()));
    }

    private boolean isOffered(GameVersion version) {
        return offered(version.gameType())
                .filter(current -> current.hash().equals(version.hash()))
                .isPresent();
    }

    public void checkNewRoom(Guest guest) {
        if (!isOpen()) throw shuttingDown();
        check(guest);
    }

    private static RuntimeException shuttingDown() {
        return RequestRefusal.of(JoinError.UNAVAILABLE, "the host is shutting down and takes no new players");
    }

    void check(Guest guest) {
        if (intake == Intake.CLOSED) throw shuttingDown();
        for (AdmissionRule rule : admissionRules) rule.checkGuest(guest);
    }

    private static List<ReservedSeat> seatIn(LiveMatch match, List<JoinRequest> people) {
        List<SeatRequest> checked = people.stream()
                .map(person -> person.checkedFor(match.gameVersion(), match.matchId()))
                .toList();
        return PartyTeams.in(match, checked).map(match.seats()::reserve).orElse(List.of()).stream()
                .map(seat -> new ReservedSeat(match, seat))
                .toList();
    }

    private static List<SeatRequest> seatRequests(List<JoinRequest> people, GameVersion version) {
        if (people.size() > version.info().maxPlayers()) {
            throw RequestRefusal.of(
                    JoinError.MATCH_FULL,
                    "the game takes at most " + version.info().maxPlayers() + " players");
        }
        return people.stream().map(person -> person.checkedFor(version, null)).toList();
    }

    /** Whether quick play may put a stranger into this match. */
    private boolean isJoinable(LiveMatch match) {
        if (!match.isPublic() || !match.isAvailable() || !match.seats().hasFreeSeat()) return false;
        if (match.hasStarted() && !isOpen()) return false;
        GameVersion own = match.gameVersion();
        // A match on an older version takes newcomers only while its players could not start without them.
        boolean needsPlayers = match.status().phase() == Phase.WAITING
                && !own.info().canStart(match.seats().players(), true);
        return isOffered(own) || (needsPlayers && offered(own.gameType()).isPresent());
    }
}
