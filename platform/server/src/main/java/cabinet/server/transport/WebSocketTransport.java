package cabinet.server.transport;

import cabinet.server.http.Routes;
import cabinet.server.seat.Door;
import cabinet.server.seat.Peer;
import io.javalin.config.RoutesConfig;
import io.javalin.websocket.WsContext;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.websocket.api.Session;

/** The game's WebSocket. Javalin's threads read it, and two couriers write: one for players, one for spectators. */
public final class WebSocketTransport implements Routes, AutoCloseable {
    public static final String PATH = "/play";

    /** Far above a packet, so that an oversized one is counted and dropped like a datagram. */
    private static final int MAX_MESSAGE_BYTES = 64 * 1024;

    private final Writer players = new Writer("websocket");
    private final Writer spectators = new Writer("spectators");
    private final Map<Session, WebSocketPeer> peers = new ConcurrentHashMap<>();
    private final Door door;

    public WebSocketTransport(Door door) {
        this.door = door;
    }

    public Courier players() {
        return players;
    }

    public Courier spectators() {
        return spectators;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.ws(PATH, socket -> {
            socket.onConnect(context -> {
                context.session.setMaxBinaryMessageSize(MAX_MESSAGE_BYTES);
                peers.put(context.session, new WebSocketPeer(context.session, players));
            });
            socket.onBinaryMessage(context -> {
                WebSocketPeer peer = peers.get(context.session);
                if (peer != null) peer.receive(context.data(), door);
            });
            socket.onClose(this::forget);
            socket.onError(this::forget);
        });
    }

    /** Waits a moment for the last packets to go out. */
    @Override
    public void close() {
        players.finish();
        spectators.finish();
    }

    private void forget(WsContext context) {
        WebSocketPeer peer = peers.remove(context.session);
        if (peer != null) peer.closed();
    }

    /** Its queue holds at most each match's few batches and one hang-up for each socket. */
    private static final class Writer extends ThreadPoolExecutor implements Courier {
        private final long threadId;

        Writer(String name) {
            super(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> new Thread(task, name));
            setRejectedExecutionHandler(new DiscardPolicy());
            threadId = Courier.threadIdOf(this);
        }

        @Override
        public long threadId() {
            return threadId;
        }

        @Override
        public void write(Peer peer, byte[] bytes, int offset, int length) {
            peer.reply(Arrays.copyOfRange(bytes, offset, offset + length));
        }

        @Override
        public void flush() {}

        void finish() {
            shutdown();
            try {
                awaitTermination(1, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
