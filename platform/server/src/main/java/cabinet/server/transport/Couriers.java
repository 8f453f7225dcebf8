package cabinet.server.transport;

/** The host's couriers. Spectators have their own, so that a crowd never delays a player's packet. */
public record Couriers(Courier udp, Courier webSocket, Courier spectators) {}
