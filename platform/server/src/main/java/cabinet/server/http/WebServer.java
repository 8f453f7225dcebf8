package cabinet.server.http;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.json.JavalinJackson;
import io.javalin.util.JavalinException;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.websocket.core.server.WebSocketServerComponents;

/** Javalin, set up so that every failure is a problem document. */
public final class WebServer implements AutoCloseable {

    private static final int MAX_THREADS = 64;
    private static final int MIN_THREADS = 4;

    /** Room for a whole school connecting in the same instant. */
    private static final int ACCEPT_BACKLOG = 1024;

    private final Javalin javalin;

    /** Starts listening, or throws if the address cannot be had. */
    public WebServer(InetSocketAddress address, Callers callers, List<Routes> parts, Handover handover)
            throws IOException {
        javalin = Javalin.create(config -> {
            listenOn(address, config);
            config.jetty.modifyServletContextHandler(handler -> handler.insertHandler(handover));
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.http.prefer405over404 = true;
            config.http.compressionStrategy = CompressionStrategy.GZIP;
            config.jsonMapper(new JavalinJackson(Json.MAPPER, false));
            config.routes.before(request -> request.header("X-Content-Type-Options", "nosniff"));
            config.routes.after(WebServer::finishReading);
            ErrorReplies.addTo(config);
            for (Routes part : parts) part.addTo(config.routes);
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

    /** The server itself, for listing its routes. */
    public Javalin javalin() {
        return javalin;
    }

    @Override
    public void close() {
        javalin.stop();
    }

    private static void listenOn(InetSocketAddress address, JavalinConfig config) {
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
        config.jetty.addConnector((server, http) -> {
            // It takes 96 kB for each connection, and a WebSocket would keep it for as long as it is open.
            http.setHeaderCacheSize(0);
            ServerConnector connector = new WebConnector(server, http);
            connector.setHost(address.getAddress().getHostAddress());
            connector.setPort(address.getPort());
            connector.setAcceptQueueSize(ACCEPT_BACKLOG);
            return connector;
        });
    }

    /** Jetty cuts a kept-alive connection whose request was not read to its end, and the client's next request fails. */
    private static void finishReading(Context request) {
        if (request.contentLength() <= 0 || request.contentLength() > Json.MAX_BODY_BYTES) return;
        try {
            request.bodyInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException clientIsGone) {
            // Then there is no connection to keep.
        }
    }
}
