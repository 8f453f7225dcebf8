package cabinet.server.routes;

import cabinet.server.http.WebSocketHandover;
import cabinet.server.transport.NetworkTransports;
import org.apache.commons.lang3.math.NumberUtils;

/** The URL of the game's WebSocket. The web server only shakes hands there, and gives the socket to the transports. */
public final class GameSocket {
    private static final String PATH = "/play";
    private static final String USER = "user";

    private GameSocket() {}

    public static WebSocketHandover handoverTo(NetworkTransports transports) {
        return new WebSocketHandover(
                PATH,
                (socket, query) ->
                        transports.adopt(socket.channel(), NumberUtils.toInt(query.getValue(USER)), socket.uncount()));
    }

    /** With the query. */
    static String pathFor(int userId) {
        return PATH + "?" + USER + "=" + userId;
    }
}
