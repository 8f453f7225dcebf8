package cabinet.server.lobby;

import cabinet.engine.GameInfo;
import cabinet.engine.Phase;
import cabinet.engine.Setting;
import cabinet.server.http.Problem;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Seated;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Guest;
import cabinet.server.seat.Seat;
import cabinet.wire.JoinError;
import cabinet.wire.UserId;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A private room: settings, and one match after another. It holds a game ID only while somebody is seated. Guarded
 * by its own lock, which is taken before the matchmaker's.
 */
final class Room {
    record Occupant(int seat, String name, boolean connected) {}

    record View(
            String code,
            String link,
            String gameType,
            String state,
            int round,
            @Nullable String matchId,
            Map<String, Object> options,
            boolean bots,
            List<Occupant> players) {}

    /** A room between matches, as it is made or moved to another node. */
    record Saved(
            String code,
            String ownerKey,
            @Nullable String network,
            String gameType,
            Map<String, Object> options,
            boolean bots,
            int round,
            boolean ended,
            @Nullable String lastMatchId,
            Set<String> removed) {}

    private static final Duration KEPT_IDLE = Duration.ofHours(1);
    private static final int MAX_REMOVED = 255;

    final String code;
    final String ownerKey;
    final @Nullable String network;
    private final String gameType;
    private final Matchmaker matchmaker;
    private final LongSupplier nanos;
    private final Set<String> removed;
    private Map<String, Object> options;
    private boolean bots;
    private int round;

    /** Whether this round's match was played and ended on another node. */
    private boolean endedElsewhere;

    private @Nullable LiveMatch match;
    private @Nullable String lastMatchId;
    private volatile long idleSince;

    Room(Saved saved, Matchmaker matchmaker, LongSupplier nanos) {
        this.code = saved.code;
        this.ownerKey = saved.ownerKey;
        this.network = saved.network;
        this.gameType = saved.gameType;
        this.options = saved.options;
        this.bots = saved.bots;
        this.round = saved.round;
        this.endedElsewhere = saved.ended;
        this.lastMatchId = saved.lastMatchId;
        this.removed = new HashSet<>(saved.removed);
        this.matchmaker = matchmaker;
        this.nanos = nanos;
        this.idleSince = nanos.getAsLong();
    }

    /** Empty while a match is waiting or running. */
    synchronized Optional<Saved> saveIfIdle() {
        boolean ended = phase() == Phase.ENDED;
        if (current().isPresent() && !ended) return Optional.empty();
        String last = endedMatchId().orElse(null);
        return Optional.of(
                new Saved(code, ownerKey, network, gameType, options, bots, round, ended, last, Set.copyOf(removed)));
    }

    boolean isOwnedBy(@Nullable String key) {
        return key != null
                && MessageDigest.isEqual(
                        ownerKey.getBytes(StandardCharsets.UTF_8), key.getBytes(StandardCharsets.UTF_8));
    }

    synchronized View view(String lobbyUrl) {
        List<Occupant> players = players().stream()
                .map(seat -> new Occupant(UserId.player(seat.userId()), seat.name(), seat.connection() != null))
                .toList();
        String matchId = current().map(LiveMatch::matchId).orElse(endedElsewhere ? lastMatchId : null);
        return new View(code, link(lobbyUrl), gameType, Tables.label(phase()), round, matchId, options, bots, players);
    }

    String link(String lobbyUrl) {
        return lobbyUrl + "/#/room/" + code;
    }

    synchronized void configure(@Nullable Map<String, Object> changed, @Nullable Boolean withBots) {
        if (phase() == Phase.RUNNING) throw conflict("the match has started, so its settings are fixed");
        Map<String, Object> merged = stillOffered();
        if (changed != null) merged.putAll(changed);
        options = JoinRequest.complete(info().roomOptions(), merged);
        if (withBots != null) bots = withBots;
    }

    synchronized Seated join(JoinRequest request) {
        checkWelcome(request.guest());
        Optional<LiveMatch> current = current();
        Optional<Seated> seated = current.flatMap(live -> matchmaker.join(live, request));
        if (seated.isPresent()) return seated.get();
        if (current.filter(live -> live.seats().isAdmitting()).isPresent()) {
            throw Refusals.of(JoinError.MATCH_FULL, "the room is full");
        }
        if (phase() != Phase.WAITING) {
            throw Refusals.of(
                    JoinError.ALREADY_STARTED, "the room's match has started; watch it, or wait for a rematch");
        }
        Seated first = matchmaker.open(gameType, code, request);
        match = first.match();
        var unused = match.closed().thenRun(() -> idleSince = nanos.getAsLong());
        return first;
    }

    synchronized Seated watch(Guest guest) {
        checkWelcome(guest);
        LiveMatch live = current()
                .filter(found -> phase() != Phase.ENDED)
                .orElseThrow(() -> Refusals.of(JoinError.UNKNOWN_MATCH, "nobody is playing in this room yet"));
        return matchmaker.watch(live, guest);
    }

    synchronized void remove(int player) {
        Seat seat = players().stream()
                .filter(held -> UserId.player(held.userId()) == player)
                .findFirst()
                .orElseThrow(() -> Problem.notFound("nobody has seat " + player));
        if (seat.guest().identity() != null && removed.size() < MAX_REMOVED)
            removed.add(seat.guest().identity());
        current().ifPresent(live -> live.seats().free(seat, Departure.REMOVED));
    }

    synchronized void start() {
        if (phase() != Phase.WAITING) throw conflict("the match has already started");
        int people = players().size();
        LiveMatch live = current().filter(found -> people > 0).orElseThrow(() -> conflict("nobody has joined yet"));
        GameInfo info = live.edition().info();
        if (!info.canStart(people, bots)) {
            throw conflict("%s needs %d players and the room has %d; wait for more%s"
                    .formatted(
                            info.schema().name(),
                            info.minPlayers(),
                            people,
                            info.botFill() > 0 ? ", or turn bots on" : ""));
        }
        options = JoinRequest.complete(info.roomOptions(), stillOffered());
        matchmaker.start(live, options, bots);
    }

    synchronized void rematch() {
        if (phase() != Phase.ENDED) throw conflict("a rematch can be called once the match has ended");
        lastMatchId = endedMatchId().orElseThrow();
        match = null;
        endedElsewhere = false;
        round++;
    }

    /** The newest match that has ended. */
    synchronized Optional<String> endedMatchId() {
        return current()
                .filter(live -> phase() == Phase.ENDED)
                .map(LiveMatch::matchId)
                .or(() -> Optional.ofNullable(lastMatchId));
    }

    synchronized boolean isForgotten() {
        return (match == null || match.isClosed()) && nanos.getAsLong() - idleSince > KEPT_IDLE.toNanos();
    }

    private void checkWelcome(Guest guest) {
        if (removed.contains(guest.identity())) {
            throw Refusals.of(JoinError.NOT_ALLOWED, "the room's creator removed you");
        }
    }

    /** This round's match, unless it was discarded before it started. */
    private Optional<LiveMatch> current() {
        return Optional.ofNullable(match).filter(live -> live.report().isPresent() || !live.isClosed());
    }

    private Phase phase() {
        return current()
                .map(live -> live.status().phase() == Phase.ENDED || live.isClosed()
                        ? Phase.ENDED
                        : live.hasStarted() ? Phase.RUNNING : Phase.WAITING)
                .orElse(endedElsewhere ? Phase.ENDED : Phase.WAITING);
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
                .map(LiveMatch::edition)
                .orElseGet(() -> matchmaker.edition(gameType))
                .info();
    }

    /** The options chosen so far, less any that an upgrade of the game has taken away. */
    private Map<String, Object> stillOffered() {
        Map<String, Object> kept = new HashMap<>(options);
        kept.keySet().retainAll(info().roomOptions().stream().map(Setting::name).toList());
        return kept;
    }

    private static Problem conflict(String detail) {
        return new Problem(HttpStatus.CONFLICT, detail);
    }
}
