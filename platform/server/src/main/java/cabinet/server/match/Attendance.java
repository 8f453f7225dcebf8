package cabinet.server.match;

import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.match.Match;
import cabinet.engine.replication.Viewer;
import cabinet.server.seat.Connection;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Drops;
import cabinet.server.seat.Guest;
import cabinet.server.seat.Inbox;
import cabinet.server.seat.Seat;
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
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries seats, input and packets between a match's table and its engine, on the match's thread. */
final class Attendance {
    /** User ID, kind and key, which the door has read. */
    private static final int READ_AT_THE_DOOR_BYTES = Packets.GOODBYE_BYTES;

    private final Match match;
    private final SeatTable table;
    private final Drops drops;
    private final Meter meter;
    private final Outbox udp;
    private final Outbox webSocket;
    private final Outbox spectators;
    private final List<Attendee> attendees = new ArrayList<>();
    /** By the number that the match knows a person by. */
    private final Map<Integer, Guest> guests = new HashMap<>();

    private final BiConsumer<Connection, WireReader> reader = this::read;

    // Who is connected: players by their byte, and spectators, who share one.
    private final @Nullable Attendee[] byPlace = new Attendee[UserId.SPECTATOR];
    private final Map<Connection, Attendee> watching = new HashMap<>();
    private int revision;

    @SuppressWarnings("UnusedVariable") // Written so that the loads behind it stay.
    private int readAhead;

    Attendance(Match match, SeatTable table, Venue venue, Meter meter) {
        this.match = match;
        this.table = table;
        this.drops = venue.drops();
        this.meter = meter;
        this.udp = new Outbox(venue.couriers().udp());
        this.webSocket = new Outbox(venue.couriers().webSocket(table.game()));
        this.spectators = new Outbox(venue.couriers().spectators());
    }

    /** The guest behind each player, also those who left a running match. */
    Map<Integer, Guest> people() {
        Map<Integer, Guest> people = new HashMap<>();
        guests.forEach((person, guest) -> match.playerIdOf(person).ifPresent(player -> people.put(player, guest)));
        return people;
    }

    Lineup lineup() {
        Map<Seat, Integer> teams = attendees.stream()
                .filter(attendee -> !attendee.spectator)
                .collect(Collectors.toUnmodifiableMap(attendee -> attendee.seat, attendee -> attendee.viewer.team()));
        return new Lineup(teams, match.openTeams());
    }

    boolean isEmpty() {
        return attendees.isEmpty();
    }

    /** Tells the match what has changed in the table, for its next step. Returns whether anything changed. */
    boolean catchUp() {
        if (revision == table.revision()) return false;
        revision = table.revision();
        Set<Seat> newcomers = new LinkedHashSet<>(table.seats());
        List<Attendee> leavers = new ArrayList<>();
        for (Attendee attendee : attendees) {
            if (!newcomers.remove(attendee.seat)) leavers.add(attendee);
        }
        attendees.removeAll(Set.copyOf(leavers));
        leavers.forEach(this::dismiss);
        newcomers.forEach(this::admit);
        Arrays.fill(byPlace, null);
        watching.clear();
        for (Attendee attendee : attendees) {
            attendee.catchUp();
            if (!attendee.spectator) byPlace[UserId.player(attendee.seat.userId())] = attendee;
            else if (attendee.connection != null) watching.put(attendee.connection, attendee);
        }
        return true;
    }

    /** See {@link Match#readAhead}. */
    void readAhead() {
        int sum = match.readAhead();
        for (int i = 0; i < attendees.size(); i++) {
            Connection connection = attendees.get(i).connection;
            if (connection != null) sum += connection.userId();
        }
        readAhead = sum;
    }

    /** Hands packets to the engine. Taken before {@link #catchUp}, they have no sender that it has not heard of. */
    void receive(Inbox.Delivery delivery) {
        delivery.forEach(reader);
    }

    /** Silence is counted in ticks, so a pause of the host times nobody out. */
    void dropTheLost(int timeoutTicks, int spectatorTimeoutTicks, boolean countSilence) {
        for (int i = 0; i < attendees.size(); i++) {
            Attendee attendee = attendees.get(i);
            Connection connection = attendee.connection;
            if (connection == null) continue;
            if (attendee.heard) attendee.silentTicks = 0;
            else if (countSilence) attendee.silentTicks++;
            attendee.heard = false;
            boolean silent = attendee.silentTicks > (attendee.spectator ? spectatorTimeoutTicks : timeoutTicks);
            if (silent || (!attendee.overUdp && !connection.peer().isOpen()) || attendee.viewer.overflowed()) {
                table.drop(attendee.seat, connection);
            }
        }
    }

    /** Players first, and their packets are on the way before any spectator's is packed. */
    void send() {
        sendTo(false);
        udp.flush();
        webSocket.flush();
        sendTo(true);
        spectators.flush();
    }

    /** Frees the seats of those who have acknowledged everything, the result included. */
    void dismissSatisfied(Departure reason) {
        for (Attendee attendee : attendees) {
            if (attendee.viewer.acknowledgedAllEvents()) table.free(attendee.seat, reason);
        }
    }

    boolean hasConnections() {
        return attendees.stream().anyMatch(attendee -> attendee.connection != null);
    }

    private void sendTo(boolean watchers) {
        for (int i = 0; i < attendees.size(); i++) {
            if (attendees.get(i).spectator == watchers) attendees.get(i).send();
        }
    }

    private void read(Connection sender, WireReader packet) {
        int place = UserId.player(sender.userId());
        Attendee attendee = place == UserId.SPECTATOR ? watching.get(sender) : byPlace[place];
        if (attendee == null || attendee.connection != sender) return;
        attendee.heard = true;
        meter.received(READ_AT_THE_DOOR_BYTES + packet.remaining());
        if (!attendee.viewer.receive(packet)) drops.count(Drops.Cause.INVALID);
    }

    private void admit(Seat seat) {
        if (seat.isSpectator()) {
            attendees.add(new Attendee(seat, match.watch(), spectators, meter));
            return;
        }
        Viewer viewer = match.admit(
                new Entrant(seat.name(), seat.options(), seat.guest().identity(), seat.chosenTeam()));
        guests.put(viewer.person(), seat.guest());
        attendees.add(new Attendee(seat, viewer, seat.isOverUdp() ? udp : webSocket, meter));
    }

    private void dismiss(Attendee attendee) {
        if (match.phase() == Phase.WAITING && !attendee.seat.isSpectator()) guests.remove(attendee.viewer.person());
        attendee.viewer.leave();
    }
}
