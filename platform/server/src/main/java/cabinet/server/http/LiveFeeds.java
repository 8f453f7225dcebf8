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

    private final Map<Session, Subscriber> subscribers = new ConcurrentHashMap<>();
    private final BackgroundThread thread = new BackgroundThread("feeds");
    private int rounds;

    public LiveFeeds() {
        thread.every(EVERY, this::push);
    }

    /** Makes a WebSocket route follow a topic. */
    public void serve(WsConfig socket, Function<WsContext, Topic> topic) {
        socket.onConnect(context -> {
            if (subscribers.size() >= MAX_LISTENERS) {
                context.closeSession(StatusCode.TRY_AGAIN_LATER, "too many listeners");
                return;
            }
            Subscriber subscriber = new Subscriber(context.session, topic.apply(context));
            subscriber.offer(subscriber.topic.read().map(Json::write));
            subscribers.put(context.session, subscriber);
        });
        socket.onClose(context -> subscribers.remove(context.session));
        socket.onError(context -> subscribers.remove(context.session));
    }

    @Override
    public void close() {
        thread.close();
    }

    private void push() {
        boolean ping = ++rounds % PING_EVERY_ROUNDS == 0;
        Map<Topic, Optional<String>> snapshots = new HashMap<>();
        for (Subscriber subscriber : subscribers.values()) {
            try {
                subscriber.offer(snapshots.computeIfAbsent(
                        subscriber.topic, topic -> topic.read().map(Json::write)));
                if (ping) subscriber.ping();
            } catch (RuntimeException e) {
                LOG.error("A live feed failed", e);
                subscriber.offer(Optional.empty());
            }
        }
    }

    private final class Subscriber implements Callback {
        private final Session session;
        private final Topic topic;
        private String sent = "";
        private volatile boolean busy;

        Subscriber(Session session, Topic topic) {
            this.session = session;
            this.topic = topic;
        }

        void offer(Optional<String> snapshot) {
            if (snapshot.isEmpty() || !session.isOpen()) {
                subscribers.remove(session);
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
