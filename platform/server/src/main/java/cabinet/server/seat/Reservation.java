package cabinet.server.seat;

import cabinet.wire.Ticket;

/** A seat and the ticket that opens it. */
public record Reservation(Seat seat, Ticket ticket) {}
