package cabinet.server.seat;

import cabinet.wire.Ticket;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tickets that open one seat, as digests. Guarded by its table's lock. */
final class SeatTickets {
    private final Seat seat;
    private final Tickets all;
    private String current = "";

    /** The ticket that a rejoin replaced, kept until the new one is used so that the rejoin can be repeated. */
    private @Nullable String superseded;

    /** The current ticket itself. Null if an earlier host gave it out. */
    private @Nullable Ticket issued;

    SeatTickets(Seat seat, Tickets all) {
        this.seat = seat;
        this.all = all;
    }

    String current() {
        return current;
    }

    @Nullable
    String superseded() {
        return superseded;
    }

    void restore(SavedSeat saved) {
        current = saved.ticket();
        superseded = saved.superseded();
        digests().forEach(digest -> all.admit(digest, seat));
    }

    /** Gives the seat a new ticket, in place of the current one. */
    Ticket issue() {
        all.revoke(current);
        Ticket ticket = all.draw(MatchTag.of(seat.matchId()));
        issued = ticket;
        current = Tickets.digestOf(ticket);
        all.admit(current, seat);
        return ticket;
    }

    /** The same, and the current one is superseded. */
    Ticket rotate() {
        forgetSuperseded();
        superseded = current;
        current = "";
        return issue();
    }

    /** The answer to the last rejoin again, or a new one if the host that gave it took it along. */
    Ticket repeat() {
        return issued != null ? issued : issue();
    }

    /** Returns whether there was one. */
    boolean forgetSuperseded() {
        if (superseded == null) return false;
        all.revoke(superseded);
        superseded = null;
        return true;
    }

    void retire(Tickets.Gone reason) {
        digests().forEach(digest -> all.retire(digest, reason));
    }

    /** They open nothing on this host, and say nothing of the seat. */
    void revoke() {
        digests().forEach(all::revoke);
    }

    private Stream<String> digests() {
        return Stream.concat(Stream.of(current), Stream.ofNullable(superseded));
    }
}
