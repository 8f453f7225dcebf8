package cabinet.server.match;

import cabinet.server.seat.Reservation;

/** A reservation and the match it is for. */
public record Seated(LiveMatch match, Reservation reservation) {}
