package cabinet.server.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** One address for whichever Redis is the primary. Its connections can go silent, with no reset. */
final class FailoverProxy implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Pipe> pipes = new CopyOnWriteArrayList<>();
    private volatile int target;

    FailoverProxy(int target) throws IOException {
        this.target = target;
        var unused = threads.submit(this::accept);
    }

    int port() {
        return server.getLocalPort();
    }

    /** Connections that are open stay where they are. */
    void sendNewConnectionsTo(int port) {
        target = port;
    }

    /** Silences the open connections that have subscribed, or those that have not. */
    void silence(boolean subscribers) {
        for (Pipe pipe : pipes) pipe.silent |= pipe.subscribed == subscribers;
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdown();
        for (Pipe pipe : pipes) {
            pipe.client.close();
            pipe.redis.close();
        }
    }

    private Void accept() throws IOException {
        while (true) {
            Pipe pipe = new Pipe(server.accept(), new Socket(server.getInetAddress(), target));
            pipes.add(pipe);
            var unusedUp = threads.submit(() -> pipe.copy(pipe.client, pipe.redis));
            var unusedDown = threads.submit(() -> pipe.copy(pipe.redis, pipe.client));
        }
    }

    private static final class Pipe {
        final Socket client;
        final Socket redis;
        volatile boolean subscribed;
        volatile boolean silent;

        Pipe(Socket client, Socket redis) {
            this.client = client;
            this.redis = redis;
        }

        Void copy(Socket from, Socket to) throws IOException {
            byte[] bytes = new byte[8192];
            for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                if (new String(bytes, 0, count, StandardCharsets.ISO_8859_1).contains("SUBSCRIBE")) subscribed = true;
                if (!silent) to.getOutputStream().write(bytes, 0, count);
            }
            return null;
        }
    }
}
