package cabinet.server.match;

import cabinet.server.seat.Reservation;

/** A reservation and the match it is for. */
public record ReservedSeat(LiveMatch match, Reservation reservation) {}
