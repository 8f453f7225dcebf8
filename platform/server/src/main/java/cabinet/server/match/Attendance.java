package cabinet.server.match;

import cabinet.engine.Match;
import cabinet.engine.Phase;
import cabinet.engine.Viewer;
import cabinet.server.seat.Connection;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Drops;
import cabinet.server.seat.Guest;
import cabinet.server.seat.Seat;
import cabinet.server.seat.SeatTable;
import cabinet.server.transport.Outbox;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.UserId;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    private final Map<Integer, Guest> people = new HashMap<>();
    private final WireWriter input = new WireWriter();
    private final WireReader packet = new WireReader();
    private int revision;

    Attendance(Match match, SeatTable table, Venue venue, Meter meter) {
        this.match = match;
        this.table = table;
        this.drops = venue.drops();
        this.meter = meter;
        this.udp = new Outbox(venue.couriers().udp());
        this.webSocket = new Outbox(venue.couriers().webSocket());
        this.spectators = new Outbox(venue.couriers().spectators());
    }

    /** The guest behind each player, also those who left a running match. */
    Map<Integer, Guest> people() {
        return Map.copyOf(people);
    }

    boolean isEmpty() {
        return attendees.isEmpty();
    }

    /** Brings the engine up to date with the table. Returns whether anything changed. */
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
        attendees.forEach(Attendee::catchUp);
        return true;
    }

    /** Hands queued packets to the engine. Silence is counted in ticks, so a pause of the host times nobody out. */
    void receive(int timeoutTicks, int spectatorTimeoutTicks, boolean countSilence) {
        for (int i = 0; i < attendees.size(); i++) {
            Attendee attendee = attendees.get(i);
            Connection connection = attendee.connection;
            if (connection == null) continue;
            if (read(connection, attendee.viewer)) attendee.silentTicks = 0;
            else if (countSilence) attendee.silentTicks++;
            int limit = attendee.seat.isSpectator() ? spectatorTimeoutTicks : timeoutTicks;
            if (attendee.silentTicks > limit || !connection.peer().isOpen() || attendee.viewer.overflowed()) {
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
            if (attendees.get(i).seat.isSpectator() == watchers)
                attendees.get(i).send();
        }
    }

    private boolean read(Connection connection, Viewer viewer) {
        int count = connection.inbox().drainTo(input.clear());
        for (int at = 0; at < input.length(); ) {
            int length = packet.over(input.array(), at, Short.BYTES).u16();
            if (!viewer.receive(packet.over(input.array(), at + Short.BYTES, length))) drops.count(Drops.Cause.INVALID);
            meter.received(READ_AT_THE_DOOR_BYTES + length);
            at += Short.BYTES + length;
        }
        return count > 0;
    }

    private void admit(Seat seat) {
        if (seat.isSpectator()) {
            attendees.add(new Attendee(seat, match.watch(), spectators, meter));
            return;
        }
        Viewer viewer = match.admit(seat.name(), seat.options());
        people.put(viewer.playerId(), seat.guest());
        boolean overUdp = UserId.protocol(seat.userId()) == Protocol.UDP.code();
        attendees.add(new Attendee(seat, viewer, overUdp ? udp : webSocket, meter));
    }

    private void dismiss(Attendee attendee) {
        if (match.phase() == Phase.WAITING && !attendee.seat.isSpectator()) people.remove(attendee.viewer.playerId());
        attendee.viewer.leave();
    }
}
