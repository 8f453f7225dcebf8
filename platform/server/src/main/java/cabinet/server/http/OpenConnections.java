package cabinet.server.http;

import cabinet.server.http.WebConnector.CountedEndPoint;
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
    private final ConnectionLimits limits;
    private final HoldingsByNetwork<CountedEndPoint> connections = new HoldingsByNetwork<>();
    private final HoldingsByNetwork<SocketChannel> webSockets = new HoldingsByNetwork<>();

    OpenConnections(Callers callers, ConnectionLimits limits) {
        this.callers = callers;
        this.limits = limits;
    }

    @Override
    public boolean handle(Request request, Response response, Callback done) throws Exception {
        CountedEndPoint endPoint = CountedEndPoint.of(request);
        endPoint.cancelDeadline();
        endPoint.isShakingHands = request.getHeaders().contains(HttpHeader.SEC_WEBSOCKET_VERSION);
        Request.addCompletionListener(request, failure -> {
            endPoint.isShakingHands = false;
            if (response.getStatus() == HttpStatus.SWITCHING_PROTOCOLS.getCode()) {
                forgetConnection(endPoint);
            } else {
                forgetWebSocket(endPoint.getChannel());
                awaitRequest(endPoint);
            }
        });
        Optional<String> network =
                callers.network(endPoint.peer, request.getHeaders().getValuesList(HttpHeader.X_FORWARDED_FOR));
        if (network.isEmpty()) return super.handle(request, response, done);
        countConnection(endPoint, network.get());
        if (endPoint.isShakingHands && !countWebSocket(endPoint, network.get())) {
            new Problem(
                            HttpStatus.TOO_MANY_REQUESTS,
                            "your address already has " + limits.webSockets() + " WebSockets open; close some")
                    .send(response, done);
            return true;
        }
        return super.handle(request, response, done);
    }

    /** For a connection that has just been opened, or has had its reply. */
    void awaitRequest(CountedEndPoint endPoint) {
        endPoint.closeIn(limits.headersWithin());
        callers.network(endPoint.peer, List.of())
                .ifPresentOrElse(network -> countConnection(endPoint, network), () -> forgetConnection(endPoint));
    }

    synchronized void forgetConnection(CountedEndPoint endPoint) {
        connections.remove(endPoint);
    }

    synchronized void forgetWebSocket(SocketChannel socket) {
        webSockets.remove(socket);
    }

    private void countConnection(CountedEndPoint endPoint, String network) {
        CountedEndPoint oldest;
        synchronized (this) {
            if (!endPoint.isOpen()) return;
            connections.put(network, endPoint);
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
    private synchronized boolean countWebSocket(CountedEndPoint endPoint, String network) {
        if (webSockets.of(network).size() >= limits.webSockets()) return false;
        if (endPoint.isOpen()) webSockets.put(network, endPoint.getChannel());
        return true;
    }
}
