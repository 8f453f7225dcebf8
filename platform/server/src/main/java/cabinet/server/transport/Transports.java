package cabinet.server.transport;

import java.util.List;
import java.util.stream.Stream;

/** The host's couriers. Spectators have their own, so that a crowd never delays a player's packet. */
public record Transports(NettyTransport udp, WebSocketTransports webSockets) {
    /** The one for a match's players who are on WebSocket. */
    public NettyTransport webSocket(int game) {
        return webSockets.forPlayersOf(game);
    }

    public NettyTransport spectators() {
        return webSockets.spectators;
    }

    /** The threads that players' packets wait on. */
    public List<Long> threadIds() {
        return Stream.concat(Stream.of(udp), webSockets.players.stream())
                .map(transport -> transport.loop.threadId())
                .toList();
    }
}
