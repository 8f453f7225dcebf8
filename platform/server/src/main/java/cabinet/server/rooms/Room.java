package cabinet.server.rooms;

import cabinet.engine.Phase;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.identity.Guest;
import cabinet.server.identity.NameRedactor;
import cabinet.server.identity.SecretDigests;
import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.LopsidedTeams;
import cabinet.server.match.MatchStart;
import cabinet.server.match.OpenMatch;
import cabinet.server.match.ReservedSeat;
import cabinet.server.matchmaking.Group;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.matchmaking.LobbyTables;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.matchmaking.PlayerChoices;
import cabinet.server.matchmaking.Purpose;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatRequest;
import cabinet.wire.JoinError;
import cabinet.wire.UserId;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A private room: settings, and one match after another. It holds a game ID only while somebody is seated. Guarded
 * by its own lock, which is taken before the matchmaker's.
 */
public final class Room {
    static final Duration KEPT_IDLE = Duration.ofHours(1);
    private static final String CALLED_OFF = "the match was called off, since one of its players did not come";

    private final String code;
    private final String ownerKey;
    final @Nullable String network;
    private final String gameType;
    private final Matchmaker matchmaker;
    private final LongSupplier nanos;
    private final Consumer<Room> onChange;
    private final RemovedPlayers removedPlayers;
    private Map<String, Object> options;
    private boolean bots;
    private int round;
    private boolean leaving;
    private boolean arranged;

    /** Whether this round's match was played and ended on another node, or before a restart. */
    private boolean endedElsewhere;

    private @Nullable LiveMatch match;

    // Only for a room whose match sleeps, and which no node has.
    private @Nullable OpenMatch sleeper;
    private @Nullable GameVersion sleepersVersion;

    private @Nullable String lastMatchId;
    private volatile long idleSince;

    /** @param onChange told when there is something to store; it must not block */
    Room(SavedRoom saved, Matchmaker matchmaker, LongSupplier nanos, Consumer<Room> onChange) {
        this.onChange = onChange;
        this.code = saved.code();
        this.ownerKey = saved.ownerKey();
        this.network = saved.network();
        this.gameType = saved.gameType();
        this.options = saved.options();
        this.bots = saved.bots();
        this.round = saved.round();
        this.arranged = saved.arranged();
        this.endedElsewhere = saved.ended();
        this.lastMatchId = saved.lastMatchId();
        this.removedPlayers = new RemovedPlayers(saved.removed());
        this.matchmaker = matchmaker;
        this.nanos = nanos;
        this.idleSince = nanos.getAsLong();
    }

    public String code() {
        return code;
    }

    public String gameType() {
        return gameType;
    }

    synchronized SavedRoom save() {
        String open =
                current().filter(live -> hasOpenMatch()).map(LiveMatch::matchId).orElse(null);
        return new SavedRoom(
                code,
                ownerKey,
                network,
                gameType,
                options,
                bots,
                round,
                phase() == Phase.ENDED,
                endedMatchId().orElse(null),
                open,
                removedPlayers.saved(),
                arranged);
    }

    /** Whether a match is waiting or running. */
    synchronized boolean hasOpenMatch() {
        return current().isPresent() && phase() != Phase.ENDED;
    }

    /** The room goes wherever its match is resumed. */
    synchronized boolean hasLeftWithItsMatch() {
        return match != null && match.isSetAside();
    }

    synchronized void play(LiveMatch live) {
        match = live;
        endedElsewhere = false;
        tellPlan(live);
        onChange.accept(this);
        var unused = live.closed().thenRun(() -> {
            idleSince = nanos.getAsLong();
            onChange.accept(this);
        });
    }

    synchronized void showAsleep(OpenMatch sleeping, @Nullable GameVersion version) {
        sleeper = sleeping;
        sleepersVersion = version;
    }

    /** The room's match, if that sleeps. It must be woken before anything in the room can change. */
    public synchronized Optional<OpenMatch> sleeper() {
        return Optional.ofNullable(sleeper);
    }

    public boolean isOwnedBy(@Nullable String key) {
        return key != null && SecretDigests.of(key).equals(ownerKey);
    }

    public RoomView view(String lobbyUrl) {
        return view(lobbyUrl, null);
    }

    /** With the owner's key it has the secret options too. */
    public synchronized RoomView view(String lobbyUrl, @Nullable String key) {
        Optional<RoomTeams> teams = current().map(RoomTeams::new);
        List<RoomView.Occupant> players = sleeper != null
                ? absent(sleeper)
                : players().stream()
                        .map(seat -> new RoomView.Occupant(
                                UserId.player(seat.userId()),
                                seat.name(),
                                seat.connection() != null,
                                teams.map(lineup -> lineup.of(seat)).orElse(null)))
                        .toList();
        Optional<LobbyTables.GameTypeRow> game = current()
                .map(LiveMatch::gameVersion)
                .or(() -> Optional.ofNullable(sleepersVersion))
                .or(() -> matchmaker.offered(gameType))
                .map(gameVersion -> LobbyTables.row(gameVersion, options));
        return new RoomView(
                code,
                link(lobbyUrl),
                gameType,
                game.orElse(null),
                LobbyTables.label(phase()),
                sleeper != null,
                arranged,
                round,
                current()
                        .map(LiveMatch::matchId)
                        .or(() -> sleeper().map(OpenMatch::matchId))
                        .orElse(endedElsewhere ? lastMatchId : null),
                isOwnedBy(key) ? options : game.map(this::openOptions).orElse(Map.of()),
                bots,
                players,
                teams.map(RoomTeams::open)
                        .or(() -> game.map(LobbyTables.GameTypeRow::teams))
                        .orElse(List.of()),
                removedPlayers.view(),
                phase() == Phase.WAITING ? obstacle().orElse(null) : null);
    }

    public String link(String lobbyUrl) {
        return lobbyUrl + "/#/room/" + code;
    }

    public synchronized void configure(@Nullable Map<String, Object> changed, @Nullable Boolean withBots) {
        if (phase() == Phase.RUNNING) throw RequestRefusal.conflict("the match has started, so its settings are fixed");
        Map<String, Object> merged = stillOffered();
        if (changed != null) merged.putAll(changed);
        options = PlayerChoices.options(info().roomOptions(), merged);
        if (withBots != null) bots = withBots;
        current().ifPresent(this::tellPlan);
        onChange.accept(this);
    }

    public synchronized ReservedSeat join(JoinRequest request) {
        removedPlayers.checkWelcome(request.guest());
        Optional<LiveMatch> current = current();
        if (phase() == Phase.ENDED)
            throw RequestRefusal.of(
                    JoinError.ALREADY_STARTED, "the room's match has ended" + (arranged ? "" : "; wait for a rematch"));
        if (arranged)
            return ownSeatIn(
                    current.orElseThrow(() ->
                            RequestRefusal.of(JoinError.NOT_ALLOWED, CALLED_OFF).with("reason", Departure.UNMATCHED)),
                    request.guest());
        String team = request.team();
        if (team != null) current.ifPresent(live -> new RoomTeams(live).checkOpen(team));
        Optional<ReservedSeat> seated = current.flatMap(live -> matchmaker.join(live, request));
        if (seated.isPresent()) return seated.get();
        if (current.filter(live -> live.seats().isAdmitting()).isPresent()) {
            throw RequestRefusal.of(JoinError.MATCH_FULL, "the room is full");
        }
        if (phase() != Phase.WAITING) {
            throw RequestRefusal.of(
                    JoinError.ALREADY_STARTED,
                    "the room's match has started and takes no newcomers; watch it, or wait for a rematch");
        }
        return open(List.of(request)).get(0);
    }

    /** Opens the match of a new room for these people and nobody else. It starts by itself. */
    synchronized List<ReservedSeat> arrange(List<JoinRequest> people) {
        GameInfo info = info();
        if (people.isEmpty() || !info.canStart(people.size(), bots))
            throw RequestRefusal.invalid("%s needs %d players, and \"players\" has %d"
                    .formatted(info.schema().name(), info.minPlayers(), people.size()));
        List<@Nullable String> teams = people.stream()
                .map(person -> person.team() == null
                        ? null
                        : info.schema().teams().get(PlayerChoices.team(person.team(), info)))
                .toList();
        Optional<String> lopsided = LopsidedTeams.obstacle(info, teams, bots);
        if (lopsided.isPresent()) throw RequestRefusal.invalid(lopsided.get());
        arranged = true;
        return open(people);
    }

    private List<ReservedSeat> open(List<JoinRequest> people) {
        List<ReservedSeat> seats =
                matchmaker.openInRoom(gameType, new Purpose(code, false, arranged, options, bots), people);
        play(seats.get(0).match());
        return seats;
    }

    private static ReservedSeat ownSeatIn(LiveMatch live, Guest guest) {
        return Optional.ofNullable(guest.identity())
                .flatMap(live.seats()::rejoinAs)
                .map(seat -> new ReservedSeat(live, seat))
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.NOT_ALLOWED, "this match is only for the players that it was opened for"));
    }

    private void tellPlan(LiveMatch live) {
        live.plan(MatchStart.of(live.gameVersion(), options, bots));
    }

    public synchronized ReservedSeat watch(Guest guest) {
        removedPlayers.checkWelcome(guest);
        LiveMatch live = current()
                .filter(found -> phase() != Phase.ENDED)
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.UNKNOWN_MATCH,
                        sleeper == null ? "nobody is playing in this room yet" : Departure.ASLEEP.explanation()));
        return matchmaker.watch(live, guest);
    }

    /** A place for the room's shared screen, which opens its match if nobody has. */
    public synchronized ReservedSeat addScreen(Guest guest) {
        GameInfo info = current().map(live -> live.gameVersion().info()).orElseGet(this::info);
        if (!info.hasScreens())
            throw RequestRefusal.invalid(info.schema().name() + " has no shared screen; watch it instead");
        if (phase() == Phase.ENDED)
            throw RequestRefusal.of(JoinError.UNKNOWN_MATCH, "the room's match has ended; call a rematch");
        if (sleeper != null) throw RequestRefusal.of(JoinError.UNKNOWN_MATCH, Departure.ASLEEP.explanation());
        Optional<LiveMatch> open = current().filter(live -> !live.seats().isAbandoned());
        if (open.isPresent()) return matchmaker.watch(open.get(), SeatRequest.forScreen(guest));
        if (arranged) throw RequestRefusal.of(JoinError.NOT_ALLOWED, CALLED_OFF);
        ReservedSeat screen = matchmaker.openForScreen(gameType, new Purpose(code, false, false, options, bots), guest);
        play(screen.match());
        return screen;
    }

    /** The person is kept out only once their last seat is gone, so that clearing a leftover costs a friend nothing. */
    public synchronized void remove(int player) {
        Seat seat = seat(player);
        current().ifPresent(live -> live.seats().free(seat, Departure.REMOVED));
        String identity = seat.guest().identity();
        if (identity != null
                && players().stream()
                        .noneMatch(other -> identity.equals(other.guest().identity()))) {
            removedPlayers.add(seat.name(), identity);
            onChange.accept(this);
        }
    }

    public synchronized void undoRemoval(String id) {
        removedPlayers.undo(id);
        onChange.accept(this);
    }

    /** See {@link SavedRoom#without}. */
    synchronized void erase(String playerKey, NameRedactor names) {
        SavedRoom before = save();
        removedPlayers.erase(playerKey);
        options = names.redactTexts(options);
        if (!before.equals(save())) onChange.accept(this);
    }

    public synchronized boolean isHeldBy(int player, String identity) {
        return identity.equals(seat(player).guest().identity());
    }

    public synchronized void move(int player, String team) {
        if (phase() != Phase.WAITING) throw RequestRefusal.conflict("the match has started, so its teams are fixed");
        Seat seat = seat(player);
        current().ifPresent(live -> new RoomTeams(live).move(seat, team));
    }

    /** Waits for the room's turn before it takes the lock. */
    public void start() {
        matchmaker.inStartTurn(this::startNow);
    }

    private synchronized void startNow() {
        requireWaiting();
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) throw RequestRefusal.conflict(obstacle.get());
        LiveMatch live = current().orElseThrow(() -> RequestRefusal.conflict(StartObstacle.NOBODY));
        options = PlayerChoices.options(live.gameVersion().info().roomOptions(), stillOffered());
        matchmaker.start(live, new MatchStart(options, bots));
    }

    /** Moves everybody who waits here into one public match. That may take other nodes, so it waits without the lock. */
    public void playInPublic(Group.Seating seating) {
        Party party = gather();
        try {
            party.move(seating);
        } finally {
            synchronized (this) {
                leaving = false;
            }
        }
    }

    private synchronized Party gather() {
        if (arranged) throw RequestRefusal.conflict("this room was opened for one private match");
        requireWaiting();
        // Whoever is away would be counted as quitting a match that they never asked for.
        List<Seat> present =
                players().stream().filter(seat -> seat.connection() != null).toList();
        LiveMatch live = current()
                .filter(found -> !present.isEmpty())
                .orElseThrow(() -> RequestRefusal.conflict("nobody in the room is connected"));
        leaving = true;
        return new Party(live, present);
    }

    private void requireWaiting() {
        if (phase() != Phase.WAITING) throw RequestRefusal.conflict("the match has already started");
        if (leaving) throw RequestRefusal.conflict("the room is on its way into public play");
    }

    public synchronized void rematch() {
        if (arranged) throw RequestRefusal.conflict("this room was opened for one match; open another");
        if (phase() != Phase.ENDED) throw RequestRefusal.conflict("a rematch can be called once the match has ended");
        lastMatchId = endedMatchId().orElseThrow();
        match = null;
        endedElsewhere = false;
        round++;
        onChange.accept(this);
    }

    /** The newest match that has ended. */
    public synchronized Optional<String> endedMatchId() {
        return current()
                .filter(live -> phase() == Phase.ENDED)
                .map(LiveMatch::matchId)
                .or(() -> Optional.ofNullable(lastMatchId));
    }

    synchronized boolean isForgotten() {
        return (match == null || match.isClosed()) && nanos.getAsLong() - idleSince > KEPT_IDLE.toNanos();
    }

    private Optional<String> obstacle() {
        if (arranged && current().isEmpty()) return Optional.of(CALLED_OFF);
        return StartObstacle.of(matchmaker.offered(gameType).isPresent(), current(), players(), bots);
    }

    private Seat seat(int player) {
        return players().stream()
                .filter(held -> UserId.player(held.userId()) == player)
                .findFirst()
                .orElseThrow(() -> RequestRefusal.notFound("nobody has seat " + player));
    }

    /** This round's match, unless it was discarded before it started. */
    private Optional<LiveMatch> current() {
        return Optional.ofNullable(match)
                .filter(live -> live.report().isPresent() || !live.isClosed() || live.isSetAside());
    }

    private Phase phase() {
        if (sleeper != null) return Phase.RUNNING;
        return current()
                .map(live -> live.status().phase() == Phase.ENDED || (live.isClosed() && !live.isSetAside())
                        ? Phase.ENDED
                        : live.hasStarted() ? Phase.RUNNING : Phase.WAITING)
                .orElse(endedElsewhere ? Phase.ENDED : Phase.WAITING);
    }

    /** One that the game no longer declares may have been a secret. */
    private Map<String, Object> openOptions(LobbyTables.GameTypeRow game) {
        Map<String, Object> open = new LinkedHashMap<>(options);
        open.keySet()
                .retainAll(game.roomOptions().stream()
                        .filter(option -> !option.secret())
                        .map(Setting::name)
                        .toList());
        return open;
    }

    private static List<RoomView.Occupant> absent(OpenMatch sleeping) {
        return sleeping.holders().stream()
                .map(holder -> new RoomView.Occupant(holder.seat(), holder.name(), false, holder.team()))
                .toList();
    }

    private List<Seat> players() {
        return current().stream()
                .flatMap(live -> live.seats().seats().stream())
                .filter(seat -> !seat.isSpectator())
                .toList();
    }

    private GameInfo info() {
        return current()
                .filter(live -> phase() == Phase.WAITING)
                .map(LiveMatch::gameVersion)
                .orElseGet(() -> matchmaker.gameVersion(gameType))
                .info();
    }

    /** The options chosen so far, less any that an upgrade of the game has taken away. */
    private Map<String, Object> stillOffered() {
        Map<String, Object> kept = new HashMap<>(options);
        kept.keySet().retainAll(info().roomOptions().stream().map(Setting::name).toList());
        return kept;
    }
}
