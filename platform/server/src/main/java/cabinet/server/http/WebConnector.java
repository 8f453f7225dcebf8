package cabinet.server.http;

import java.net.InetAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.Scheduler;

/** Jetty's connector, whose sockets are counted, can be given a deadline, and can be let go without being closed. */
final class WebConnector extends ServerConnector {
    private static final Scheduler.Task NO_DEADLINE = () -> false;

    private final OpenConnections open;

    WebConnector(Server server, HttpConfiguration http, OpenConnections open) {
        super(server, new HttpConnectionFactory(http));
        this.open = open;
    }

    @Override
    protected SocketChannelEndPoint newEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
        CountedEndPoint endPoint = new CountedEndPoint(channel, selector, key, getScheduler(), open);
        endPoint.setIdleTimeout(getIdleTimeout());
        return endPoint;
    }

    static final class CountedEndPoint extends SocketChannelEndPoint {
        final InetAddress peer;

        /** Jetty's thread waits for its answer to a WebSocket's handshake to leave. */
        volatile boolean isShakingHands;

        private final SelectionKey key;
        private final OpenConnections open;
        private final AtomicReference<Scheduler.Task> deadline = new AtomicReference<>(NO_DEADLINE);

        /** Set by whichever comes first, closing or releasing. */
        private final AtomicBoolean disposed = new AtomicBoolean();

        CountedEndPoint(
                SocketChannel channel,
                ManagedSelector selector,
                SelectionKey key,
                Scheduler scheduler,
                OpenConnections open) {
            super(channel, selector, key, scheduler);
            this.peer = channel.socket().getInetAddress();
            this.key = key;
            this.open = open;
        }

        static CountedEndPoint of(Request request) {
            return (CountedEndPoint)
                    request.getConnectionMetaData().getConnection().getEndPoint();
        }

        /** Unlike Jetty's idle timeout, this is not put off by a byte now and then. */
        void closeIn(Duration time) {
            // A host that stops closes its connections, and then its scheduler.
            if (!isOpen()) return;
            deadline.getAndSet(getScheduler().schedule(this::drop, time)).cancel();
            if (!isOpen()) cancelDeadline();
        }

        void cancelDeadline() {
            deadline.getAndSet(NO_DEADLINE).cancel();
        }

        /** Closes it, and fails the read or write that is under way. */
        void drop() {
            close(new EofException("dropped"));
        }

        /** From now on Jetty takes the connection for closed. Empty if it already was. */
        Optional<WebSocketHandover.Socket> release() {
            if (disposed.getAndSet(true)) return Optional.empty();
            key.cancel();
            close();
            // Locals, so that a socket which lives for hours does not keep Jetty's connection in memory.
            SocketChannel channel = getChannel();
            OpenConnections counts = open;
            return Optional.of(new WebSocketHandover.Socket(channel, () -> counts.forgetWebSocket(channel)));
        }

        @Override
        public void onOpen() {
            super.onOpen();
            open.awaitRequest(this);
        }

        /** A handshake's short answer finds no room only if the client has left earlier replies unread. */
        @Override
        protected void onIncompleteFlush() {
            if (isShakingHands) drop();
            else super.onIncompleteFlush();
        }

        @Override
        public boolean isOpen() {
            return !disposed.get() && super.isOpen();
        }

        @Override
        public void doClose() {
            if (!disposed.getAndSet(true)) {
                open.forgetWebSocket(getChannel());
                super.doClose();
            }
            open.forgetConnection(this);
            cancelDeadline();
        }
    }
}
