package cabinet.server.http;

import cabinet.server.background.BackgroundThread;
import cabinet.server.json.Json;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pushes snapshots to WebSocket listeners when they change. One thread compares, a few times a second, so whatever is
 * shown needs no listeners of its own. Each socket has at most one message under way: a slow one skips snapshots.
 */
public final class LiveFeeds implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveFeeds.class);
    private static final Duration EVERY = Duration.ofMillis(200);

    /** Well inside the 30 s after which Javalin closes a quiet socket. */
    private static final int PING_EVERY_ROUNDS = 50;

    private static final int MAX_LISTENERS = 20_000;

    /** Something to show. Equal topics are read once for all their listeners. */
    @FunctionalInterface
    public interface Topic {
        /** What to send as JSON, or empty to close the socket. Must not block. */
        Optional<?> read();
    }

    private final Map<Session, Listener> listeners = new ConcurrentHashMap<>();
    private final BackgroundThread thread = new BackgroundThread("feeds");
    private int rounds;

    public LiveFeeds() {
        thread.every(EVERY, this::push);
    }

    /** Makes a WebSocket route follow a topic. */
    public void serve(WsConfig socket, Function<WsContext, Topic> topic) {
        socket.onConnect(context -> {
            if (listeners.size() >= MAX_LISTENERS) {
                context.closeSession(StatusCode.TRY_AGAIN_LATER, "too many listeners");
                return;
            }
            Listener listener = new Listener(context.session, topic.apply(context));
            listener.offer(listener.topic.read().map(Json::write));
            listeners.put(context.session, listener);
        });
        socket.onClose(context -> listeners.remove(context.session));
        socket.onError(context -> listeners.remove(context.session));
    }

    @Override
    public void close() {
        thread.close();
    }

    private void push() {
        boolean ping = ++rounds % PING_EVERY_ROUNDS == 0;
        Map<Topic, Optional<String>> snapshots = new HashMap<>();
        for (Listener listener : listeners.values()) {
            try {
                listener.offer(snapshots.computeIfAbsent(
                        listener.topic, topic -> topic.read().map(Json::write)));
                if (ping) listener.ping();
            } catch (RuntimeException e) {
                LOG.error("A live feed failed", e);
                listener.offer(Optional.empty());
            }
        }
    }

    private final class Listener implements Callback {
        private final Session session;
        private final Topic topic;
        private String sent = "";
        private volatile boolean busy;

        Listener(Session session, Topic topic) {
            this.session = session;
            this.topic = topic;
        }

        void offer(Optional<String> snapshot) {
            if (snapshot.isEmpty() || !session.isOpen()) {
                listeners.remove(session);
                session.close(StatusCode.NORMAL, "gone", Callback.NOOP);
            } else if (!busy && !snapshot.get().equals(sent)) {
                busy = true;
                sent = snapshot.get();
                session.sendText(sent, this);
            }
        }

        void ping() {
            if (busy) return;
            busy = true;
            session.sendPing(ByteBuffer.allocate(0), this);
        }

        @Override
        public void succeed() {
            busy = false;
        }

        @Override
        public void fail(Throwable cause) {
            session.disconnect();
        }
    }
}
