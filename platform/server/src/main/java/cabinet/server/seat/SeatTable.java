package cabinet.server.seat;

import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Seal;
import cabinet.wire.Ticket;
import cabinet.wire.UserId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One match's pool of player IDs, and the life of each seat: free, reserved, active. Any thread may call; one lock
 * guards it all, and nothing under that lock blocks. The match's thread is never told of a change: it compares
 * {@link #revision} and catches up, so there is no queue to overflow and seats can be closed without it.
 */
public final class SeatTable {
    private static final Duration RESERVATION = Duration.ofSeconds(15);
    private static final int MAX_SPECTATORS = 2_000;

    /** Hellos with one ticket from more addresses than this push out the oldest key. */
    private static final int MAX_OFFERS = 8;

    private final int game;
    private final String matchId;
    private final Tickets tickets;
    private final SeatLog log;
    private final LongSupplier nanos;

    private final SeatIndex index;
    private final SeatSeals seals;
    private final Inbox inbox = new Inbox();
    private final Set<Seat> seats = new LinkedHashSet<>();
    private final Map<String, Integer> heldByNetwork = new HashMap<>();

    /** By player byte: who last said goodbye, so that a repeat is answered too. */
    private final Map<Integer, SeatConnection> goodbyes = new HashMap<>();

    private Duration rejoinWindow = RESERVATION;
    private Duration timeToConnect = RESERVATION;
    private int players;
    private int nextSerial;
    private boolean admitting = true;
    private boolean closedByRules;
    private boolean abandoned;
    private boolean closed;

    /** When a seat was last given out, or last had a connection. */
    private long attendedAt;

    private final AtomicInteger revision = new AtomicInteger();

    public SeatTable(int game, String matchId, int maxPlayers, Tickets tickets, SeatLog log, LongSupplier nanos) {
        this.log = log;
        this.game = game;
        this.matchId = matchId;
        this.index = new SeatIndex(maxPlayers);
        this.seals = new SeatSeals(maxPlayers);
        this.tickets = tickets;
        this.nanos = nanos;
    }

    public int game() {
        return game;
    }

    public String matchId() {
        return matchId;
    }

    public Inbox inbox() {
        return inbox;
    }

    /** Changes whenever a seat comes, goes, connects, drops or chooses a team. */
    public int revision() {
        return revision.get();
    }

    /** Players and spectators, in order of joining. */
    public synchronized List<Seat> seats() {
        return List.copyOf(seats);
    }

    public synchronized int players() {
        return players;
    }

    public synchronized int spectators() {
        return seats.size() - players;
    }

    public synchronized int heldBy(String network) {
        return heldByNetwork.getOrDefault(network, 0);
    }

    public synchronized boolean isAdmitting() {
        return admitting && !closedByRules;
    }

    public synchronized boolean hasFreeSeat() {
        return isAdmitting() && players < index.places();
    }

    /** Whether every seat has been without a connection for this long. With no seat, nobody is waited for. */
    public synchronized boolean isUnattendedFor(Duration time) {
        return seats.isEmpty()
                || (nanos.getAsLong() - attendedAt >= time.toNanos()
                        && seats.stream().allMatch(seat -> seat.connection == null));
    }

    /** A seat for each of these people, or none if the match has no room for all or takes no more players. */
    public synchronized List<Reservation> reserve(List<SeatRequest> people) {
        if (!isAdmitting() || players + people.size() > index.places()) return List.of();
        return people.stream().map(this::reserve).toList();
    }

    private Reservation reserve(SeatRequest request) {

        String name = UniqueNames.choose(
                request.guest().name(),
                seats.stream().filter(seat -> !seat.isSpectator()).map(Seat::name));
        Seat seat = add(nextSerial++, index.firstFreePlace(), request, name);
        return handOut(seat, seat.tickets.issue());
    }

    /** Empty if the match is over or has all the spectators it can take. */
    public synchronized Optional<Reservation> watch(SeatRequest request) {
        if (closed || spectators() == MAX_SPECTATORS) return Optional.empty();
        Seat seat = add(nextSerial++, UserId.SPECTATOR, request, request.guest().name());
        return Optional.of(handOut(seat, seat.tickets.issue()));
    }

    /**
     * Fills a new table with the seats that an earlier host saved, none of them connected.
     *
     * @param givenOut how many seats the match has had
     */
    public synchronized void restore(List<SavedSeat> saved, int givenOut) {
        nextSerial = givenOut;
        for (SavedSeat was : saved) {
            Seat seat = add(was.serial(), UserId.player(was.userId()), was.request(), was.name());
            seat.lapse = Departure.TIMED_OUT;
            seat.lastEvent = was.lastEvent();
            seat.tickets.restore(was);
        }
    }

    /** The guest's seat, as for a rejoin by its ticket. Of several, one that is not connected. */
    public synchronized Optional<Reservation> rejoinAs(String identity) {
        return seats.stream()
                .filter(seat ->
                        !seat.isSpectator() && identity.equals(seat.guest().identity()))
                .min(Comparator.comparing(seat -> seat.connection != null))
                .flatMap(seat ->
                        rejoin(seat, Objects.requireNonNullElse(seat.tickets.superseded(), seat.tickets.current())));
    }

    public synchronized void saveLastEvent(Seat seat, int number) {
        seat.lastEvent = number;
        save(seat);
    }

    public synchronized void chooseTeam(Seat seat, int team) {
        seat.chosenTeam = team;
        save(seat);
        revision.incrementAndGet();
    }

    /** Gives out no more seats. Spectators and rejoins still get in. */
    public synchronized void stopAdmitting() {
        admitting = false;
    }

    /** The same, for as long as the game says. */
    public synchronized void setClosedByRules(boolean now) {
        closedByRules = now;
    }

    /** For the seats that are given out from now on. */
    public synchronized void setTimeToConnect(Duration time) {
        timeToConnect = time;
    }

    /** Stops admitting unless there is a player or another seat that counts, in one step so that no join slips in between. */
    public synchronized boolean abandonIfEmpty(Predicate<Seat> counts) {
        if (players > 0 || seats.stream().anyMatch(counts)) return false;
        admitting = false;
        abandoned = true;
        return true;
    }

    public synchronized boolean isAbandoned() {
        return abandoned;
    }

    /** Times the connection out and reserves its seat for the rejoin window. */
    public synchronized void drop(Seat seat, SeatConnection connection) {
        if (seat.connection != connection) return;
        // First the deadline, so that the window has begun by the time the client hears.
        holdFor(seat, seat.isSpectator() ? RESERVATION : rejoinWindow, Departure.TIMED_OUT);
        disconnect(seat, Packets.TIMED_OUT);
    }

    /** Sets how long a dropped seat is kept. Seats already dropped are kept no longer than that from now. */
    public synchronized void setRejoinWindow(Duration window) {
        rejoinWindow = window;
        long latest = nanos.getAsLong() + rejoinWindow.toNanos();
        for (Seat seat : seats) {
            if (seat.lapse == Departure.TIMED_OUT && seat.deadline - latest > 0) seat.deadline = latest;
        }
    }

    /** Times out every connection, so that its client asks where the match is now. */
    public synchronized void dropAll() {
        for (Seat seat : seats) {
            SeatConnection connection = seat.connection;
            if (connection != null) drop(seat, connection);
        }
    }

    /** Gives each seat that is not connected all of its time again. */
    public synchronized void renewReservations() {
        for (Seat seat : seats) {
            boolean brief = seat.isSpectator() || seat.lapse == Departure.LAPSED;
            if (seat.connection == null) holdFor(seat, brief ? RESERVATION : timeToRejoin(), seat.lapse);
        }
    }

    /** Frees the seats whose reservation has run out. */
    public synchronized void expire() {
        long now = nanos.getAsLong();
        List<Seat> lapsed = new ArrayList<>();
        for (Seat seat : seats) {
            if (seat.connection == null && now - seat.deadline >= 0) lapsed.add(seat);
        }
        for (Seat seat : lapsed) free(seat, seat.lapse);
    }

    /** Disconnects the seat and returns its ID to the pool. */
    public void free(Seat seat, Departure reason) {
        free(seat, Tickets.Gone.of(reason, matchId));
    }

    /** The same, with more for its holder to be told. */
    public synchronized void free(Seat seat, Tickets.Gone why) {
        if (!seats.remove(seat)) return;
        // First the reason, so that a client which asks on hearing "disconnect" is told it.
        seat.tickets.retire(why);
        log.vacated(seat.serial());
        if (why.reason() == Departure.REFUSED) seat.refusal.complete(Optional.of(why.detail()));
        vacate(seat, Packets.DISCONNECT);
    }

    /** Frees every seat, for good. */
    public synchronized void close(Departure reason) {
        admitting = false;
        closed = true;
        for (Seat seat : seats()) free(seat, reason);
    }

    /** Closes the table, but leaves each seat as it was saved, for whichever host takes the match up. */
    public synchronized void setAside() {
        admitting = false;
        closed = true;
        for (Seat seat : seats()) {
            seats.remove(seat);
            seat.tickets.revoke();
            vacate(seat, Packets.TIMED_OUT);
        }
    }

    /** The same for a match that falls asleep, unless a player has just connected. Spectators lose their seats. */
    public synchronized boolean setAsideIfNoPlayerIsConnected() {
        if (seats.stream().anyMatch(seat -> !seat.isSpectator() && seat.connection != null)) return false;
        for (Seat seat : seats()) {
            if (seat.isSpectator()) free(seat, Departure.ASLEEP);
        }
        setAside();
        return true;
    }

    /** Closes the table unless somebody is connected, in one step so that nobody connects in between. */
    public synchronized boolean closeIfUnattended(Departure reason) {
        if (!isUnattendedFor(Duration.ZERO)) return false;
        close(reason);
        return true;
    }

    /**
     * The sender with the seal of this user ID. Null if the seat is active from another address: a copy that came from
     * there first would use up the packet's number. Takes no lock.
     */
    @Nullable
    SealedPeer sealed(int userId, Peer sender) {
        Seal seal = seals.of(userId);
        if (seal == null) return null;
        SealedPeer peer = new SealedPeer(sender, seal);
        SeatConnection active = index.connectionAt(userId);
        return active == null || active.isFrom(peer, active.key()) ? peer : null;
    }

    /** The connection that an input packet belongs to, which its first one makes. Only that takes the lock. */
    @Nullable
    SeatConnection connectionOf(int userId, Peer sender, long key) {
        SeatConnection connection = index.connectionAt(userId);
        if (connection == null) {
            Seat seat = index.seatOf(userId, sender);
            if (seat == null) return null;
            connection = seat.connection;
            if (connection == null) return activate(seat, sender, key);
        }
        return connection.userId() == userId && connection.isFrom(sender, key) ? connection : null;
    }

    /** The key for this ticket and sender, unless the seat is gone, has another ticket or is active elsewhere. */
    synchronized OptionalLong greet(Seat seat, Ticket ticket, Peer sender) {
        if (!seats.contains(seat) || !seat.tickets.current().equals(Tickets.digestOf(ticket)))
            return OptionalLong.empty();
        SeatConnection active = seat.connection;
        if (active != null) return active.peer().equals(sender) ? OptionalLong.of(active.key()) : OptionalLong.empty();
        if (seat.isSpectator() && !index.addSender(seat, sender)) return OptionalLong.empty();
        if (seat.tickets.forgetSuperseded()) save(seat);
        long key = seat.offers.computeIfAbsent(sender, peer -> tickets.drawKey());
        if (seat.offers.size() > MAX_OFFERS)
            withdraw(seat, seat.offers.keySet().iterator().next());
        return OptionalLong.of(key);
    }

    /** The seat's connection for this key and sender, made now if they were welcomed and the seat is reserved. */
    private synchronized @Nullable SeatConnection activate(Seat seat, Peer sender, long key) {
        SeatConnection active = seat.connection;
        if (active != null) return active.isFrom(sender, key) ? active : null;
        if (!Long.valueOf(key).equals(seat.offers.get(sender))) return null;
        index.connect(seat, new SeatConnection(seat.userId(), sender, key));
        revision.incrementAndGet();
        return seat.connection;
    }

    /** Frees the sender's seat. Returns false if the key and sender are not those of its holder or last leaver. */
    synchronized boolean goodbye(int userId, Peer sender, long key) {
        Seat seat = index.seatOf(userId, sender);
        SeatConnection connection = seat == null ? null : activate(seat, sender, key);
        if (seat != null && connection != null) {
            goodbyes.put(UserId.player(userId), connection);
            free(seat, Departure.LEFT);
            return true;
        }
        SeatConnection last = goodbyes.get(UserId.player(userId));
        if (last == null || !last.isFrom(sender, key)) return false;
        last.close(Packets.DISCONNECT);
        return true;
    }

    synchronized Optional<Reservation> rejoin(Seat seat, String digest) {
        if (!seats.contains(seat)) return Optional.empty();
        if (digest.equals(seat.tickets.superseded())) return Optional.of(handOut(seat, seat.tickets.repeat()));
        if (!digest.equals(seat.tickets.current())) return Optional.empty();
        // Only a seat that was active gets more time, so rejoining without ever connecting cannot hold it.
        if (seat.connection != null) holdFor(seat, timeToRejoin(), Departure.TIMED_OUT);
        disconnect(seat, Packets.DISCONNECT);
        return Optional.of(handOut(seat, seat.tickets.rotate()));
    }

    private Seat add(int serial, int player, SeatRequest request, String name) {
        Seat seat = new Seat(this, serial, UserId.of(request.protocol(), game, player), request, name, tickets);
        holdFor(seat, seat.isSpectator() ? RESERVATION : timeToConnect, Departure.LAPSED);
        seats.add(seat);
        if (!seat.isSpectator()) {
            index.add(seat);
            players++;
        }
        attendedAt = nanos.getAsLong();
        count(seat, 1);
        revision.incrementAndGet();
        return seat;
    }

    private void vacate(Seat seat, int header) {
        if (!seat.isSpectator()) {
            index.remove(seat);
            players--;
        }
        count(seat, -1);
        seat.refusal.complete(Optional.empty());
        disconnect(seat, header);
    }

    private Reservation handOut(Seat seat, Ticket ticket) {
        save(seat);
        boolean sealed = seat.request().protocol() == Protocol.SEALED_UDP;
        return new Reservation(seat, ticket, sealed ? seals.renew(seat.userId()) : null);
    }

    private void save(Seat seat) {
        if (seats.contains(seat)) log.held(seat.saved());
    }

    private Duration timeToRejoin() {
        return rejoinWindow.compareTo(RESERVATION) > 0 ? rejoinWindow : RESERVATION;
    }

    private void holdFor(Seat seat, Duration time, Departure otherwise) {
        seat.deadline = nanos.getAsLong() + time.toNanos();
        seat.lapse = otherwise;
    }

    private void disconnect(Seat seat, int header) {
        SeatConnection connection = seat.connection;
        index.connect(seat, null);
        for (Peer peer : List.copyOf(seat.offers.keySet())) withdraw(seat, peer);
        revision.incrementAndGet();
        if (connection == null) return;
        attendedAt = nanos.getAsLong();
        connection.close(header);
    }

    private void withdraw(Seat seat, Peer peer) {
        seat.offers.remove(peer);
        index.removeSender(seat, peer);
    }

    private void count(Seat seat, int change) {
        String network = seat.guest().network();
        if (network != null) heldByNetwork.merge(network, change, (a, b) -> a + b == 0 ? null : a + b);
    }
}
