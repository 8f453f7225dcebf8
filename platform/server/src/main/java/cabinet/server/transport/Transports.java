package cabinet.server.transport;

/** The ways out for a match's packets. Spectators have their own, so that a crowd never delays a player's packet. */
public interface Transports {
    Transport udp();

    /** The one for a match's players who are on WebSocket. */
    Transport webSocket(int game);

    Transport spectators();
}
