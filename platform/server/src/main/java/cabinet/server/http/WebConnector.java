package cabinet.server.http;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.ManagedSelector;
import org.eclipse.jetty.io.SelectorManager;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.websocket.core.WebSocketConnection;
import org.jspecify.annotations.Nullable;

/**
 * Jetty's connector, made cheap for many tiny WebSocket messages. Jetty would wake a thread for each, in case its
 * handler blocks. Here the selector reads them itself, in batches, so <b>no WebSocket's message handler may block</b>.
 */
final class WebConnector extends ServerConnector {
    /** After reading WebSockets the selector lets more arrive for this long, since waking costs more than reading. */
    private static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** Linux would queue megabytes of stale state for a reader that has stopped. */
    private static final int SEND_BUFFER_BYTES = 32 * 1024;

    WebConnector(Server server, HttpConfiguration http) {
        super(server, new HttpConnectionFactory(http));
    }

    @Override
    protected SelectorManager newSelectorManager(Executor executor, Scheduler scheduler, int selectors) {
        return new ServerConnectorManager(executor, scheduler, selectors) {
            @Override
            protected ManagedSelector newSelector(int id) {
                return new Gathering(this, id);
            }
        };
    }

    @Override
    protected SocketChannelEndPoint newEndPoint(SocketChannel channel, ManagedSelector selector, SelectionKey key) {
        SocketChannelEndPoint end = new SocketChannelEndPoint(channel, selector, key, getScheduler()) {
            @Override
            public void upgrade(Connection webSocket) {
                try {
                    channel.setOption(StandardSocketOptions.SO_SNDBUF, SEND_BUFFER_BYTES);
                } catch (IOException alreadyClosed) {
                    // The upgrade finds that out too.
                }
                super.upgrade(webSocket);
            }

            @Override
            public @Nullable Runnable onSelected() {
                Runnable task = super.onSelected();
                if (task == null || !(getConnection() instanceof WebSocketConnection)) return task;
                ((Gathering) selector).readWebSocket = true;
                task.run();
                return null;
            }
        };
        end.setIdleTimeout(getIdleTimeout());
        return end;
    }

    private static final class Gathering extends ManagedSelector {
        /** Only the thread that is selecting touches it. */
        boolean readWebSocket;

        Gathering(SelectorManager manager, int id) {
            super(manager, id);
        }

        @Override
        protected int nioSelect(Selector selector, boolean now) throws IOException {
            if (readWebSocket) LockSupport.parkNanos(GATHER_NANOS);
            readWebSocket = false;
            return super.nioSelect(selector, now);
        }
    }
}
