package cabinet.server.transport;

import java.util.List;
import java.util.stream.Stream;

/** The host's couriers. Spectators have their own, so that a crowd never delays a player's packet. */
public record Couriers(Courier udp, WebSocketTransport webSockets) {
    /** The one for a match's players who are on WebSocket. */
    public Courier webSocket(int game) {
        return webSockets.forPlayersOf(game);
    }

    public Courier spectators() {
        return webSockets.spectators;
    }

    /** The threads that players' packets wait on. */
    public List<Long> threadIds() {
        return Stream.concat(Stream.of(udp), webSockets.players.stream())
                .map(courier -> courier.loop.threadId())
                .toList();
    }
}
