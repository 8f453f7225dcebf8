package cabinet.server.http;

import cabinet.server.json.Json;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.HandlerType;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinException;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Javalin, set up so that no client can make a thread wait, and every failure is a problem document. */
public final class WebServer implements AutoCloseable {

    private static final int MAX_THREADS = 64;
    private static final int MIN_THREADS = 4;

    /** Room for a whole school connecting in the same instant. */
    private static final int ACCEPT_BACKLOG = 1024;

    /** A feed's listener has nothing to say, and must not make the host keep much of what it says anyway. */
    private static final int MAX_LISTENER_MESSAGE_BYTES = 4096;

    private final Javalin javalin;

    /** Starts listening, or throws if the address cannot be had. */
    public WebServer(InetSocketAddress address, Callers callers, List<Routes> parts, WebSocketHandover handover)
            throws IOException {
        this(address, callers, parts, handover, ConnectionLimits.DEFAULT);
    }

    WebServer(
            InetSocketAddress address,
            Callers callers,
            List<Routes> parts,
            WebSocketHandover handover,
            ConnectionLimits limits)
            throws IOException {
        javalin = Javalin.create(config -> {
            OpenConnections open = new OpenConnections(callers, limits);
            listenOn(address, open, config);
            config.jetty.modifyServer(server -> {
                server.insertHandler(new RequestBodies(limits.bodyWithin()));
                server.insertHandler(open);
            });
            config.appData(Uploads.WITHIN, limits.uploadWithin());
            config.appData(Download.PLACES, new Semaphore(Download.AT_ONCE));
            config.jetty.modifyServletContextHandler(handler -> handler.insertHandler(handover));
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.prefer405over404 = true;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
            config.routes.before(request -> request.header("X-Content-Type-Options", "nosniff"));
            ErrorReplies.addTo(config);
            for (Routes part : parts) part.addTo(config.routes);
            answerHeadAsGet(config);
            config.routes.after(new ReplySender()::send);
        });
        try {
            javalin.start();
        } catch (JavalinException e) {
            Throwable cause = e;
            while (cause.getCause() != null) cause = cause.getCause();
            throw new IOException(
                    "cannot listen for HTTP on %s:%d (%s); choose another --port or --host"
                            .formatted(address.getHostString(), address.getPort(), cause.getMessage()),
                    e);
        }
    }

    public int port() {
        return javalin.port();
    }

    /** Each route as its method and path, such as "GET /api/rooms/{code}". WebSockets are not among them. */
    public List<String> routes() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(parsed -> parsed.endpoint)
                .filter(route -> route.method.isHttpMethod())
                .map(route -> route.method.name() + " " + route.path)
                .toList();
    }

    @Override
    public void close() {
        javalin.stop();
    }

    private static void listenOn(InetSocketAddress address, OpenConnections open, JavalinConfig config) {
        QueuedThreadPool threads = new QueuedThreadPool(MAX_THREADS, MIN_THREADS);
        threads.setName("http");
        config.jetty.threadPool = threads;
        // Browsers offer to compress each message, which would cost each listener of a feed a compressor's memory.
        config.jetty.modifyServletContextHandler(handler -> handler.addEventListener(new ServletContextListener() {
            @Override
            public void contextInitialized(ServletContextEvent started) {
                WebSocketServerComponents.getWebSocketComponents(handler)
                        .getExtensionRegistry()
                        .unregister("permessage-deflate");
            }
        }));
        config.jetty.modifyWebSocketServletFactory(sockets -> {
            sockets.setMaxTextMessageSize(MAX_LISTENER_MESSAGE_BYTES);
            sockets.setMaxBinaryMessageSize(MAX_LISTENER_MESSAGE_BYTES);
        });
        config.jetty.addConnector((server, http) -> {
            // It takes 96 kB for each connection, and a WebSocket would keep it for as long as it is open.
            http.setHeaderCacheSize(0);
            // Browsers leave [ ] | and ^ in a file's name as they are. Every handler sees the path as it came.
            http.setUriCompliance(
                    http.getUriCompliance().with("BROWSERS", UriCompliance.Violation.ILLEGAL_PATH_CHARACTERS));
            ServerConnector connector = new WebConnector(server, http, open);
            connector.setHost(address.getAddress().getHostAddress());
            connector.setPort(address.getPort());
            connector.setAcceptQueueSize(ACCEPT_BACKLOG);
            return connector;
        });
    }

    /** Left to itself, Javalin answers HEAD with 200 wherever a GET route exists, without running it. */
    private static void answerHeadAsGet(JavalinConfig config) {
        config.unsafe.internalRouter.allHttpHandlers().stream()
                .map(parsed -> parsed.endpoint)
                .filter(route -> route.method.equals(HandlerType.GET))
                .toList()
                .forEach(route -> config.routes.head(route.path, route.handler));
    }
}
