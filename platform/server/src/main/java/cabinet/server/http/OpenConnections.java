package cabinet.server.http;

import cabinet.server.http.WebConnector.End;
import io.javalin.http.HttpStatus;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Optional;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Bounds the connections and WebSockets of each network. A WebSocket too many is refused. A connection too many closes
 * the one whose last request is longest ago, so that a new request always gets in, even from a neighbour or a node that
 * shares the address. A proxy's connection is a client's only while it carries that client's request or WebSocket.
 */
final class OpenConnections extends Handler.Wrapper {
    private final Callers callers;
    private final Limits limits;
    private final ByNetwork<End> connections = new ByNetwork<>();
    private final ByNetwork<SocketChannel> webSockets = new ByNetwork<>();

    OpenConnections(Callers callers, Limits limits) {
        this.callers = callers;
        this.limits = limits;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) throws Exception {
        End end = End.of(request);
        end.cancelDeadline();
        end.isShakingHands = request.getHeaders().contains(HttpHeader.SEC_WEBSOCKET_VERSION);
        Request.addCompletionListener(request, failure -> {
            end.isShakingHands = false;
            if (response.getStatus() == HttpStatus.SWITCHING_PROTOCOLS.getCode()) {
                forgetConnection(end);
            } else {
                forgetWebSocket(end.getChannel());
                awaitRequest(end);
            }
        });
        Optional<String> network =
                callers.network(end.peer, request.getHeaders().getValuesList(HttpHeader.X_FORWARDED_FOR));
        if (network.isEmpty()) return super.handle(request, response, done);
        countConnection(end, network.get());
        if (end.isShakingHands && !countWebSocket(end, network.get())) {
            new Problem(
                            HttpStatus.TOO_MANY_REQUESTS,
                            "your address already has " + limits.webSockets() + " WebSockets open; close some")
                    .send(response, done);
            return true;
        }
        return super.handle(request, response, done);
    }

    /** For a connection that has just been opened, or has had its reply. */
    void awaitRequest(End end) {
        end.closeIn(limits.headersWithin());
        callers.network(end.peer, List.of())
                .ifPresentOrElse(network -> countConnection(end, network), () -> forgetConnection(end));
    }

    synchronized void forgetConnection(End end) {
        connections.remove(end);
    }

    synchronized void forgetWebSocket(SocketChannel socket) {
        webSockets.remove(socket);
    }

    private void countConnection(End end, String network) {
        End oldest;
        synchronized (this) {
            if (!end.isOpen()) return;
            connections.put(network, end);
            if (connections.of(network).size() > limits.connections()) {
                oldest = connections.of(network).iterator().next();
            } else if (connections.size() > limits.allConnections()) {
                oldest = connections.ofLargest().iterator().next();
            } else {
                return;
            }
            connections.remove(oldest);
        }
        oldest.drop();
    }

    /** Returns false if the network has no room for it. */
    private synchronized boolean countWebSocket(End end, String network) {
        if (webSockets.of(network).size() >= limits.webSockets()) return false;
        if (end.isOpen()) webSockets.put(network, end.getChannel());
        return true;
    }
}
