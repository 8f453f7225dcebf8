package cabinet.server.http;

import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.Scheduler;

/** Jetty's connector, able to let go of a socket without closing it. */
final class WebConnector extends ServerConnector {
    WebConnector(Server server, HttpConfiguration http) {
        super(server, new HttpConnectionFactory(http));
    }

    @Override
    protected SocketChannelEndPoint newEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
        End end = new End(channel, selector, key, getScheduler());
        end.setIdleTimeout(getIdleTimeout());
        return end;
    }

    static final class End extends SocketChannelEndPoint {
        private final SelectionKey key;

        /** Set by whichever comes first, closing or releasing. */
        private final AtomicBoolean disposed = new AtomicBoolean();

        End(SocketChannel channel, ManagedSelector selector, SelectionKey key, Scheduler scheduler) {
            super(channel, selector, key, scheduler);
            this.key = key;
        }

        /** From now on Jetty takes the connection for closed. Empty if it already was. */
        Optional<SocketChannel> release() {
            if (disposed.getAndSet(true)) return Optional.empty();
            key.cancel();
            close();
            return Optional.of(getChannel());
        }

        @Override
        public boolean isOpen() {
            return !disposed.get() && super.isOpen();
        }

        @Override
        public void doClose() {
            if (!disposed.getAndSet(true)) super.doClose();
        }
    }
}
