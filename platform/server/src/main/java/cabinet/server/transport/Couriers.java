package cabinet.server.transport;

import java.util.List;

/** The host's couriers. Spectators have their own, so that a crowd never delays a player's packet. */
public record Couriers(Courier udp, Courier webSocket, Courier spectators) {
    /** The threads that players' packets wait on. */
    public List<Long> threadIds() {
        return List.of(udp.threadId(), webSocket.threadId());
    }
}
