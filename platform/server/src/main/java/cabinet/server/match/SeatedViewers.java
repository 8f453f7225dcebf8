package cabinet.server.match;

import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.match.Match;
import cabinet.engine.match.Rerun;
import cabinet.engine.replication.Viewer;
import cabinet.server.identity.Guest;
import cabinet.server.saves.MatchSaves;
import cabinet.server.seat.Departure;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.Inbox;
import cabinet.server.seat.SavedSeat;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatConnection;
import cabinet.server.seat.SeatRequest;
import cabinet.server.seat.SeatTable;
import cabinet.server.transport.Outbox;
import cabinet.wire.Packets;
import cabinet.wire.UserId;
import cabinet.wire.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries seats, input and packets between a match's table and its engine, on the match's thread. */
final class SeatedViewers {
    /** User ID, kind and key, which the ingress has read. */
    private static final int READ_BY_INGRESS_BYTES = Packets.GOODBYE_BYTES;

    final Stays stays;

    private final Match match;
    private final SeatTable table;
    private final MatchJournal journal;
    private final MatchSaves saves;
    private final DroppedPackets droppedPackets;
    private final MatchStatsCounter stats;
    private final AdmittanceEnforcer admittance;
    private final boolean endless;
    private final Outbox udp;
    private final Outbox webSocket;
    private final Outbox spectators;
    private final List<SeatedViewer> viewers = new ArrayList<>();
    /** By the number that the match knows a person by. */
    private final Map<Integer, Guest> guests = new HashMap<>();

    private final BiConsumer<SeatConnection, WireReader> reader = this::read;
    private final Consumer<String> turnAway = this::turnAway;

    // Who is connected: players by their byte, and spectators, who share one.
    private final @Nullable SeatedViewer[] byPlace = new SeatedViewer[UserId.SPECTATOR];
    private final Map<SeatConnection, SeatedViewer> watching = new HashMap<>();
    private int revision;
    private boolean over;

    /** The seats with a lower serial were given out by an earlier host. */
    private int firstOwnSerial;

    @SuppressWarnings("UnusedVariable") // Written so that the loads behind it stay.
    private int readAhead;

    SeatedViewers(Match match, LiveMatch live, MatchServices services, MatchStatsCounter stats) {
        this.match = match;
        this.table = live.seats();
        this.journal = live.journal;
        this.saves = live.saves;
        this.droppedPackets = services.droppedPackets();
        this.stats = stats;
        this.admittance = new AdmittanceEnforcer(live, match);
        this.stays = new Stays(live, match, services);
        this.endless = live.gameVersion().info().isEndless();
        this.udp = new Outbox(services.transports().udp());
        this.webSocket = new Outbox(services.transports().webSocket(table.game()));
        this.spectators = new Outbox(services.transports().spectators());
    }

    /** Joins the people of a rerun to the seats that were restored for them. */
    void adopt(Rerun rerun, SavedMatch saved) {
        firstOwnSerial = saved.everHeld().size();
        Map<Integer, Seat> bySerial = table.seats().stream().collect(Collectors.toMap(Seat::serial, seat -> seat));
        for (int person = 0; person < rerun.joined(); person++) {
            SavedSeat was = saved.seatOf(person);
            Guest guest = was.request().guest();
            Optional<Viewer> viewer = rerun.viewerOf(person);
            if (!endless || viewer.isPresent()) guests.put(person, guest);
            Optional.ofNullable(guest.identity()).filter(match::hasSavedDataOf).ifPresent(saves::adopt);
            if (viewer.isEmpty()) continue;
            stays.begin(viewer.get(), was.serial(), guest);
            Seat seat = bySerial.get(was.serial());
            if (seat == null) letGo(viewer.get());
            else add(seat, viewer.get());
        }
        if (endless) stays.recordLastOf(saved);
        viewers.forEach(seated -> admittance.expect(seated.seat));
        obeyRules();
    }

    /** Takes the seats that the rules want taken. Call it whenever the match has applied its changes. */
    void obeyRules() {
        admittance.enforce(viewers);
    }

    /** The guest behind each player, also those who left a running match. */
    Map<Integer, Guest> people() {
        Map<Integer, Guest> people = new HashMap<>();
        guests.forEach((person, guest) -> match.playerIdOf(person).ifPresent(player -> people.put(player, guest)));
        return people;
    }

    TeamLineup lineup() {
        Map<Seat, Integer> teams = viewers.stream()
                .filter(seated -> !seated.spectator
                        && match.playerIdOf(seated.viewer.person()).isPresent())
                .collect(Collectors.toUnmodifiableMap(seated -> seated.seat, seated -> seated.viewer.team()));
        return new TeamLineup(teams, match.openTeams());
    }

    /** Empty if the game has no turns. */
    Optional<Set<Seat>> withTheTurn() {
        return match.peopleWithTheTurn()
                .map(people -> viewers.stream()
                        .filter(seated -> people.contains(seated.viewer.person()))
                        .map(seated -> seated.seat)
                        .collect(Collectors.toUnmodifiableSet()));
    }

    boolean isEmpty() {
        return viewers.isEmpty();
    }

    /** Tells the match what has changed in the table, for its next step. Returns whether anything changed. */
    boolean catchUp() {
        if (match.phase() == Phase.WAITING) admittance.passOnPlan();
        boolean answered = !over && saves.catchUp(match, turnAway);
        if (revision == table.revision() && !answered) return false;
        revision = table.revision();
        Set<Seat> newcomers = new LinkedHashSet<>(table.seats());
        List<SeatedViewer> leavers = new ArrayList<>();
        for (SeatedViewer seated : viewers) {
            if (!newcomers.remove(seated.seat)) leavers.add(seated);
        }
        viewers.removeAll(Set.copyOf(leavers));
        leavers.forEach(seated -> letGo(seated.viewer));
        newcomers.forEach(this::admit);
        if (!over) saves.want(identitiesOf(seated -> seated.seat.connection() != null));
        Arrays.fill(byPlace, null);
        watching.clear();
        for (SeatedViewer seated : viewers) {
            seated.catchUp(
                    over || seated.spectator || saves.admits(seated.seat.guest().identity()));
            if (!seated.spectator) byPlace[UserId.player(seated.seat.userId())] = seated;
            else if (seated.connection != null) watching.put(seated.connection, seated);
        }
        return true;
    }

    /** See {@link Match#readAhead}. */
    void readAhead() {
        int sum = match.readAhead();
        for (int i = 0; i < viewers.size(); i++) {
            SeatConnection connection = viewers.get(i).connection;
            if (connection != null) sum += connection.userId();
        }
        readAhead = sum;
    }

    /** Hands packets to the engine. Taken before {@link #catchUp}, they have no sender that it has not heard of. */
    void receive(Inbox.TickPackets packets) {
        packets.forEach(reader);
    }

    /** Silence is counted in ticks, so a pause of the host times nobody out. */
    void dropLostConnections(int timeoutTicks, int spectatorTimeoutTicks, boolean countSilence) {
        for (int i = 0; i < viewers.size(); i++) {
            SeatedViewer seated = viewers.get(i);
            SeatConnection connection = seated.connection;
            if (connection == null) continue;
            if (seated.heard) seated.silentTicks = 0;
            else if (countSilence) seated.silentTicks++;
            seated.heard = false;
            boolean silent = seated.silentTicks > (seated.spectator ? spectatorTimeoutTicks : timeoutTicks);
            if (silent || (!seated.overUdp && !connection.peer().isOpen()) || seated.viewer.overflowed()) {
                table.drop(seated.seat, connection);
            }
        }
    }

    /** Players first, and their packets are on the way before any spectator's is packed. */
    void send() {
        CompletableFuture<Void> safe = saves.whenSafe();
        sendTo(false);
        udp.flush(safe);
        webSocket.flush(safe);
        sendTo(true);
        spectators.flush(safe);
        stays.afterTick();
    }

    /** An endless match must not gather the saved data of all who have ever been in it. */
    void forgetLeaversData() {
        if (endless) saves.forgetSettled(identitiesOf(seated -> true), match);
    }

    /** Its players may go on to another match while they are still being told this one's result. */
    void giveUpSavedData() {
        over = true;
        saves.close();
    }

    /** Frees the seats of those who have acknowledged everything, the result included. */
    void freeUpToDateSeats(Departure reason) {
        for (SeatedViewer seated : viewers) {
            if (seated.viewer.acknowledgedAllEvents()) table.free(seated.seat, reason);
        }
    }

    boolean hasConnections() {
        return viewers.stream().anyMatch(seated -> seated.connection != null);
    }

    boolean hasPlayer() {
        return viewers.stream().anyMatch(seated -> !seated.spectator);
    }

    boolean hasConnectedPlayer() {
        return viewers.stream().anyMatch(seated -> !seated.spectator && seated.connection != null);
    }

    boolean areAllConnected() {
        return viewers.stream().allMatch(seated -> seated.spectator || seated.connection != null);
    }

    /** Whether the game takes anybody to be connected. */
    boolean expectsAnybody() {
        return viewers.stream().anyMatch(seated -> seated.viewer.isConnectedInGame());
    }

    /** Whether one of those is not. */
    boolean missesAnybody() {
        return viewers.stream().anyMatch(seated -> seated.viewer.isConnectedInGame() && seated.connection == null);
    }

    void saveEventNumbers() {
        for (int i = 0; i < viewers.size(); i++) {
            SeatedViewer seated = viewers.get(i);
            if (seated.hasUnsavedEvents()) table.saveLastEvent(seated.seat, seated.viewer.lastEvent());
        }
    }

    private Set<String> identitiesOf(Predicate<SeatedViewer> players) {
        return viewers.stream()
                .filter(seated -> !seated.spectator && players.test(seated))
                .map(seated -> seated.seat.guest().identity())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** Their client then asks to rejoin, and is told why it cannot. */
    private void turnAway(String identity) {
        for (SeatedViewer seated : viewers) {
            SeatConnection connection = seated.seat.connection();
            if (connection != null
                    && !seated.spectator
                    && identity.equals(seated.seat.guest().identity())) table.drop(seated.seat, connection);
        }
    }

    private void sendTo(boolean watchers) {
        for (int i = 0; i < viewers.size(); i++) {
            if (viewers.get(i).spectator == watchers) viewers.get(i).send();
        }
    }

    private void read(SeatConnection sender, WireReader packet) {
        int place = UserId.player(sender.userId());
        SeatedViewer seated = place == UserId.SPECTATOR ? watching.get(sender) : byPlace[place];
        if (seated == null || seated.connection != sender) return;
        seated.heard = true;
        stats.received(READ_BY_INGRESS_BYTES + packet.remaining());
        if (!seated.viewer.receive(packet)) droppedPackets.count(DroppedPackets.Cause.INVALID);
    }

    private void admit(Seat seat) {
        if (seat.isSpectator()) {
            add(seat, seat.isScreen() ? match.addScreen() : match.watch());
            seat.noteLetIn();
            return;
        }
        admittance.expect(seat);
        SeatRequest request = seat.request();
        String identity = request.guest().identity();
        if (identity != null && request.saved() != null) saves.seat(identity, request.saved(), match);
        Viewer viewer = match.admit(new Entrant(
                seat.name(),
                request.options(),
                identity,
                request.team(),
                request.placed(),
                request.guest().claims()));
        guests.put(viewer.person(), seat.guest());
        stays.begin(viewer, seat.serial(), seat.guest());
        journal.note(new MatchNote.Admitted(viewer.person(), seat.serial()));
        add(seat, viewer);
    }

    private void add(Seat seat, Viewer viewer) {
        Outbox outbox = seat.isSpectator() ? spectators : seat.isOverUdp() ? udp : webSocket;
        SeatedViewer seated = new SeatedViewer(seat, viewer, outbox, stats);
        if (seat.serial() < firstOwnSerial) seated.skipEarlierEvents();
        viewers.add(seated);
    }

    private void letGo(Viewer viewer) {
        int person = viewer.person();
        boolean neverPlayed =
                match.phase() == Phase.WAITING || match.playerIdOf(person).isEmpty();
        if (neverPlayed) stays.forget(person);
        if (neverPlayed || endless) guests.remove(person);
        viewer.leave();
    }
}
