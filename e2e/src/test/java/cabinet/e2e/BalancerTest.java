package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.outside.Daemon;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** deploy/nginx-balancer.conf, with its 10 s of patience cut to 2, before two stand-ins that can hang. */
class BalancerTest {
    private final HttpClient http = HttpClient.newHttpClient();
    private Node first;
    private Node second;
    private Nginx nginx;
    private int port;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        first = new Node();
        second = new Node();
        port = Daemon.freePort();
        String site = Nginx.balancer(port, first.port(), second.port());
        nginx = new Nginx(folder, port, site.replace("proxy_read_timeout 10s", "proxy_read_timeout 2s"));
    }

    @AfterEach
    void stop() {
        if (nginx != null) nginx.close();
        first.close();
        second.close();
    }

    @Test
    void aHungNodeDelaysOneRequestAndIsThenLeftOut() {
        second.wake();

        for (int i = 0; i < 6; i++)
            assertThat(send("GET", "/", 0).join().statusCode()).isEqualTo(200);

        assertThat(first.asked).hasSize(1);
    }

    @Test
    void aJoinThatAHungNodeWasSentIsNotSentToAnother() {
        second.wake();

        assertThat(send("POST", "/api/game-types/race/join", 10).join().statusCode())
                .isEqualTo(504);

        assertThat(second.asked).isEmpty();
    }

    @Test
    void slowWorkOutlastsOtherRequestsAndNodesThatAllFailedServeAgainAtOnce() {
        var backup = send("GET", "/api/admin/backup", 0);
        var upload = send("POST", "/api/admin/plugins", 50 << 20);
        TwoNodes.eventually().until(() -> first.asked.size() + second.asked.size() == 2);
        var joins = List.of(send("POST", "/api/rejoin", 10), send("POST", "/api/rejoin", 10));
        assertThat(joins)
                .allSatisfy(join -> assertThat(join.join().statusCode()).isEqualTo(504));

        first.wake();
        second.wake();

        assertThat(backup.join().body()).isEqualTo("0 bytes");
        assertThat(upload.join().body()).isEqualTo((50 << 20) + " bytes");
        assertThat(send("GET", "/", 0).join().statusCode()).isEqualTo(200);
    }

    private CompletableFuture<HttpResponse<String>> send(String method, String path, int bytes) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(new byte[bytes]));
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Takes requests in, and answers none until it is woken. */
    private static final class Node {
        final List<URI> asked = new CopyOnWriteArrayList<>();
        private final CompletableFuture<Void> awake = new CompletableFuture<>();
        private final ExecutorService threads = Executors.newCachedThreadPool();
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

        Node() throws IOException {
            server.createContext("/", this::answer);
            server.setExecutor(threads);
            server.start();
        }

        int port() {
            return server.getAddress().getPort();
        }

        void wake() {
            awake.complete(null);
        }

        void close() {
            wake();
            server.stop(0);
            threads.shutdown();
        }

        private void answer(HttpExchange exchange) throws IOException {
            try (exchange) {
                long bytes = exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
                asked.add(exchange.getRequestURI());
                awake.join();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write((bytes + " bytes").getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
