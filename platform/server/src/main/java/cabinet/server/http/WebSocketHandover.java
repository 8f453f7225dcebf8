package cabinet.server.http;

import cabinet.server.refusal.RequestRefusal;
import io.javalin.http.HttpStatus;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.websocket.core.util.WebSocketUtils;

/**
 * Answers the WebSocket handshake at one path, with no extension, and gives the socket away. Jetty's own WebSockets
 * cost several times the CPU for each small message.
 */
public final class WebSocketHandover extends Handler.Wrapper {
    private static final String VERSION = "13";

    /**
     * A socket whose handshake is done. It counts among its address's WebSockets until it is uncounted.
     *
     * @param uncount for when it has closed, or another limit covers it; any thread may run it, and more than once
     */
    public record Socket(SocketChannel channel, Runnable uncount) {}

    /** Owns the socket from the call on. */
    @FunctionalInterface
    public interface Receiver {
        void take(Socket socket, Fields query);

        /** Throws a {@link RequestRefusal} to refuse the handshake. */
        default void check(HttpFields headers, Fields query) {}
    }

    private final String path;
    private final Receiver receiver;

    public WebSocketHandover(String path, Receiver receiver) {
        this.path = path;
        this.receiver = receiver;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) throws Exception {
        if (!path.equals(request.getHttpURI().getPath())) return super.handle(request, response, done);
        HttpFields asked = request.getHeaders();
        String key = asked.get(HttpHeader.SEC_WEBSOCKET_KEY);
        response.getHeaders().put(HttpHeader.UPGRADE, "websocket").put(HttpHeader.CONNECTION, "Upgrade");
        if (key == null
                || !HttpMethod.GET.is(request.getMethod())
                || !asked.contains(HttpHeader.UPGRADE, "websocket")
                || !asked.contains(HttpHeader.SEC_WEBSOCKET_VERSION, VERSION)) {
            refuse(response, done);
            return true;
        }
        Fields query = Request.extractQueryParameters(request);
        try {
            receiver.check(asked, query);
        } catch (RequestRefusal refusal) {
            response.getHeaders().remove(HttpHeader.UPGRADE);
            response.getHeaders().remove(HttpHeader.CONNECTION);
            Problem.of(refusal).send(response, done);
            return true;
        }
        response.setStatus(HttpStatus.SWITCHING_PROTOCOLS.getCode());
        response.getHeaders().put(HttpHeader.SEC_WEBSOCKET_ACCEPT, WebSocketUtils.hashKey(key));
        WebConnector.CountedEndPoint endPoint = WebConnector.CountedEndPoint.of(request);
        response.write(
                true,
                null,
                Callback.from(
                        () -> {
                            endPoint.release().ifPresent(socket -> receiver.take(socket, query));
                            done.succeeded();
                        },
                        done::failed));
        return true;
    }

    private static void refuse(Response response, Callback done) {
        response.getHeaders().put(HttpHeader.SEC_WEBSOCKET_VERSION, VERSION);
        new Problem(
                        HttpStatus.UPGRADE_REQUIRED,
                        "this path is a WebSocket (version 13); a proxy in front must pass on the Upgrade header")
                .send(response, done);
    }
}
