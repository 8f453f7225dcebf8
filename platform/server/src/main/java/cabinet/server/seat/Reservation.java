package cabinet.server.seat;

import cabinet.wire.Ticket;
import org.jspecify.annotations.Nullable;

/** A seat, the ticket that opens it and, for sealed UDP, the key. */
public record Reservation(
        Seat seat, Ticket ticket, @Nullable String key) {}
