package cabinet.server.transport;

import cabinet.server.http.WebSocketHandover;
import cabinet.server.seat.PacketIngress;
import cabinet.wire.UserId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.jetty.util.Fields;

/**
 * The game's WebSocket. The web server only shakes hands; each socket then goes to the courier of its match, or of the
 * spectators, which the user ID in its URL tells. That is only a hint: a socket at another courier works, more slowly.
 */
public final class WebSocketTransports implements AutoCloseable {
    private static final String PATH = "/play";
    private static final String USER = "user";

    final List<WebSocketTransport> players;
    final WebSocketTransport spectators;

    public WebSocketTransports(PacketIngress ingress) {
        // The other half of the cores is for the matches.
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);
        players = IntStream.range(0, threads)
                .mapToObj(i -> new WebSocketTransport("websocket-" + i, ingress))
                .toList();
        spectators = new WebSocketTransport("spectators", ingress);
    }

    /** With the query. */
    public static String pathFor(int userId) {
        return PATH + "?" + USER + "=" + userId;
    }

    public WebSocketHandover handover() {
        return new WebSocketHandover(PATH, this::adopt);
    }

    @Override
    public void close() {
        players.forEach(WebSocketTransport::close);
        spectators.close();
    }

    WebSocketTransport forPlayersOf(int game) {
        return players.get(game % players.size());
    }

    private void adopt(WebSocketHandover.Socket socket, Fields query) {
        int userId = NumberUtils.toInt(query.getValue(USER));
        boolean watches = UserId.player(userId) == UserId.SPECTATOR;
        (watches ? spectators : forPlayersOf(UserId.game(userId))).adopt(socket);
    }
}
