package cabinet.server.routes;

import cabinet.server.admin.AdminSessions;
import io.javalin.http.Context;
import io.javalin.websocket.WsConfig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/**
 * Closes a WebSocket when the session that opened it ends. It keeps asking the database, since a session also ends by
 * expiring, or by a sign-out on another node.
 */
record SessionSockets(AdminSessions sessions) {
    private static final String SECRET = "cabinet.session";
    private static final Executor IN_A_SECOND = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS);

    /** Ties the socket that this handshake opens to a session. */
    void tie(Context handshake, String secret) {
        handshake.attribute(SECRET, secret);
    }

    void watch(WsConfig sockets) {
        sockets.onConnect(socket -> {
            String secret = socket.attribute(SECRET);
            if (secret != null) checkLater(socket.session, secret);
        });
    }

    /** A check that fails closes the socket too; the page then connects again. */
    private void checkLater(Session socket, String secret) {
        var unused = CompletableFuture.supplyAsync(() -> socket.isOpen() && sessions.isOpen(secret), IN_A_SECOND)
                .exceptionally(failure -> false)
                .thenAccept(goesOn -> {
                    if (goesOn) checkLater(socket, secret);
                    else socket.close(StatusCode.POLICY_VIOLATION, "the session has ended", Callback.NOOP);
                });
    }
}
