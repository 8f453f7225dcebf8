package cabinet.server.routes;

import cabinet.server.http.WebSocketHandover;
import cabinet.server.transport.NetworkTransports;
import io.javalin.http.Context;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.Fields;

/** The URL of the game's WebSocket. The web server only shakes hands there, and gives the socket to the transports. */
public record GameSocket(NetworkTransports transports, OriginGuard origins) implements WebSocketHandover.Receiver {
    private static final String PATH = "/play";
    private static final String USER = "user";
    private static final String PASS = "page";

    public WebSocketHandover handover() {
        return new WebSocketHandover(PATH, this);
    }

    @Override
    public void check(HttpFields headers, Fields query) {
        origins.checkSocket(headers.get(HttpHeader.ORIGIN), headers.get(HttpHeader.HOST), query.getValue(PASS));
    }

    @Override
    public void take(WebSocketHandover.Socket socket, Fields query) {
        transports.adopt(socket.channel(), NumberUtils.toInt(query.getValue(USER)), socket.uncount());
    }

    /** With the query. */
    String pathFor(int userId, Context request) {
        return PATH + "?" + USER + "=" + userId
                + origins.socketPassFor(request)
                        .map(pass -> "&" + PASS + "=" + pass)
                        .orElse("");
    }
}
