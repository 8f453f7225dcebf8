package cabinet.server.http;

import static cabinet.server.http.RawClient.HANDSHAKE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import cabinet.server.identity.Subnet;
import jakarta.servlet.MultipartConfigElement;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The web server alone, with limits that are quickly met. */
class ConnectionLimitsTest {
    private static final Duration LONG = Duration.ofHours(1);
    private static final Duration SHORT = Duration.ofMillis(400);
    private static final ConnectionLimits FEW = new ConnectionLimits(3, 5, 2, LONG, LONG, LONG);
    private static final String ADA = "X-Forwarded-For: 2001:db8:0:1::1";
    private static final String ADAS_NEIGHBOUR = "X-Forwarded-For: 2001:db8:0:1::2";
    private static final String BO = "X-Forwarded-For: 2001:db8:0:2::1";
    private static final String CY = "X-Forwarded-For: 192.0.2.1";
    private static final String FORM_START = "--edge\r\nContent-Disposition: form-data; name=file; filename=a\r\n\r\n";
    private static final String FORM_END = "\r\n--edge--\r\n";
    private static final int UPLOAD_BYTES = 9000;

    private final BlockingQueue<WebSocketHandover.Socket> handedOver = new LinkedBlockingQueue<>();
    private final List<AutoCloseable> opened = new ArrayList<>();
    private int port;

    @TempDir
    Path uploads;

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable each : opened) each.close();
    }

    @Test
    void aConnectionTooManyClosesTheOneWhoseLastRequestIsOldest() throws IOException {
        listen(FEW);
        RawClient first = answered(connect());
        RawClient second = answered(connect());
        RawClient third = unfinished();
        answered(first);

        answered(connect());
        assertThat(second.isClosedByTheHost()).isTrue();
        answered(connect());
        assertThat(third.isClosedByTheHost()).isTrue();
        answered(first);
    }

    @Test
    void aProxysOwnConnectionsAreNotCounted() throws IOException {
        listen(FEW, "127.0.0.1");
        List<RawClient> idle = new ArrayList<>();
        for (int i = 0; i < 10; i++) idle.add(answered(connect(), CY));
        for (RawClient each : idle) answered(each);
    }

    @Test
    void unfinishedRequestsThroughAProxyCountAgainstTheNetworkThatSentThem() throws IOException {
        listen(FEW, "127.0.0.1");
        RawClient bos = unfinished(BO);
        RawClient adas = unfinished(ADA);
        for (int i = 0; i < 3; i++) unfinished(ADAS_NEIGHBOUR);

        assertThat(adas.isClosedByTheHost()).isTrue();
        assertThat(bos.write("{}").status()).isEqualTo(200);
    }

    @Test
    void whenAllTogetherHaveTooManyTheLargestNetworkGivesWay() throws IOException {
        listen(FEW, "127.0.0.1");
        RawClient bos = unfinished(BO);
        RawClient adas = unfinished(ADA);
        for (String sender : List.of(ADA, ADA, BO, CY)) unfinished(sender);

        assertThat(adas.isClosedByTheHost()).isTrue();
        assertThat(bos.write("{}").status()).isEqualTo(200);
    }

    @Test
    void aWebSocketTooManyIsRefusedUntilOneClosesOrHasASeat() throws Exception {
        listen(FEW, "127.0.0.1");
        assertThat(handshake("/nowhere", ADA)).isEqualTo(404);
        RawClient feed = connect().ask("GET /live", HANDSHAKE, ADA);
        assertThat(feed.status()).isEqualTo(101);
        assertThat(handshake("/play", ADA)).isEqualTo(101);
        WebSocketHandover.Socket game = handedOver.take();

        assertThat(handshake("/live", ADAS_NEIGHBOUR)).isEqualTo(429);
        assertThat(handshake("/play", ADAS_NEIGHBOUR)).isEqualTo(429);
        assertThat(handshake("/live", BO)).isEqualTo(101);
        answered(connect(), ADA);

        game.uncount().run();
        assertThat(handshake("/live", ADA)).isEqualTo(101);
        assertThat(handshake("/live", ADA)).isEqualTo(429);
        feed.close();
        await().until(() -> handshake("/live", ADA) == 101);
        game.channel().close();
    }

    @Test
    void aClientThatShakesHandsWithoutReadingIsCutOff() throws IOException {
        listen(FEW);
        RawClient client = connect();
        CompletableFuture<Void> asking = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < 1_000_000; i++) Uncheck.run(() -> client.ask("GET /nowhere", HANDSHAKE));
        });
        // Sooner than the idle timeout would do it.
        await().atMost(Duration.ofSeconds(25)).until(asking::isCompletedExceptionally);
    }

    @Test
    void headersThatTrickleAreCutOffButAWebSocketIsNot() throws IOException {
        listen(new ConnectionLimits(9, 9, 9, Duration.ofSeconds(1), LONG, LONG));
        RawClient feed = connect().ask("GET /live", HANDSHAKE);
        assertThat(feed.status()).isEqualTo(101);
        for (RawClient client : List.of(connect(), answered(connect()))) {
            assertThatIOException().isThrownBy(() -> trickle(client.write("GET / HTTP/1.1\r\nSlow: ")));
        }
        assertThat(feed.hasAnswer()).isFalse();
        feed.write("?".repeat(8));
        assertThat(feed.isClosedByTheHost()).as("it objects to the frame").isFalse();
    }

    @Test
    void aBodyThatTricklesIsRefused() throws Exception {
        listen(new ConnectionLimits(9, 9, 9, LONG, SHORT, SHORT));
        RawClient sized = connect().ask("POST /", "Content-Length: 9999");
        assertThat(trickle(sized).status()).isEqualTo(408);
        RawClient chunked = connect().ask("POST /nowhere", "Transfer-Encoding: chunked");
        assertThat(trickle(chunked.write("fff\r\n")).status()).isEqualTo(408);

        RawClient upload = beginUpload().write("x".repeat(5000));
        assertThat(trickle(upload).status()).isEqualTo(408);
        await().untilAsserted(() -> assertThat(uploads).isEmptyDirectory());
    }

    @Test
    void aClientMayFinishSendingABodyThatIsAlreadyRefused() throws IOException {
        listen(FEW);
        RawClient client = connect().ask("POST /", "Content-Length: 20000");
        await().pollInterval(Duration.ofMillis(20)).until(client::hasAnswer);
        for (int i = 0; i < 20; i++) client.write("x".repeat(1000));
        assertThat(client.status()).isEqualTo(413);
    }

    @Test
    void aBodyThatIsTooLargeOrMalformedIsRefusedBeforeItEnds() throws IOException {
        listen(FEW);
        assertThat(connect().ask("POST /", "Content-Length: 16385").head()).contains(" 413 ", "Connection: close");
        RawClient chunked = connect().ask("POST /", "Transfer-Encoding: chunked");
        assertThat(chunked.write("ffff\r\n" + "x".repeat(16_385)).status()).isEqualTo(413);
        RawClient malformed = connect().ask("POST /", "Transfer-Encoding: chunked");
        assertThat(malformed.write("1\r\nx\r\nno size\r\n").status()).isEqualTo(400);
        RawClient atTheLimit = connect().ask("POST /", "Transfer-Encoding: chunked");
        assertThat(atTheLimit.write("1\r\nx\r\n".repeat(16_384) + "0\r\n\r\n").head())
                .contains(" 200 ", "Content-Length: 16384");
    }

    @Test
    void anUploadIsOnDiskOnlyUntilItIsAnswered() throws IOException {
        listen(FEW);
        RawClient upload = beginUpload().write("x".repeat(5000));
        await().untilAsserted(() -> assertThat(uploads).isNotEmptyDirectory());
        upload.write("x".repeat(UPLOAD_BYTES - 5000) + FORM_END);
        assertThat(upload.status()).isEqualTo(200);
        assertThat(upload.read(4)).asString().isEqualTo("" + UPLOAD_BYTES);
        await().untilAsserted(() -> assertThat(uploads).isEmptyDirectory());
    }

    private RawClient beginUpload() throws IOException {
        int length = FORM_START.length() + UPLOAD_BYTES + FORM_END.length();
        return connect()
                .ask("POST /upload", "Content-Length: " + length, "Content-Type: multipart/form-data; boundary=edge")
                .write(FORM_START);
    }

    private void listen(ConnectionLimits limits, String... proxies) throws IOException {
        Routes echo = routes -> {
            routes.post("/", request -> request.result(RequestBodies.of(request)));
            routes.before("/upload", request -> Uploads.receive(request, uploads, 10_000));
            routes.post("/upload", request -> {
                request.attribute(
                        ServletContextRequest.MULTIPART_CONFIG_ELEMENT, new MultipartConfigElement(uploads.toString()));
                request.result("" + request.req().getPart("file").getSize());
            });
            routes.ws("/live", socket -> {});
        };
        WebServer server = new WebServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Callers(Stream.of(proxies).map(Subnet::parse).toList(), null, false),
                List.of(echo),
                new WebSocketHandover("/play", (socket, query) -> handedOver.add(socket)),
                limits);
        opened.add(server);
        port = server.port();
    }

    private RawClient connect() throws IOException {
        RawClient client = new RawClient(port);
        opened.add(client);
        return client;
    }

    private int handshake(String path, String sender) throws IOException {
        return connect().ask("GET " + path, HANDSHAKE, sender).status();
    }

    /** A request that the server is known to have begun, and whose two bytes of body are yet to come. */
    private RawClient unfinished(String... headers) throws IOException {
        String all = String.join(
                "\r\n",
                Stream.concat(Stream.of("Content-Length: 2", "Expect: 100-continue"), Stream.of(headers))
                        .toList());
        RawClient client = connect().ask("POST /", all);
        assertThat(client.status()).isEqualTo(100);
        return client;
    }

    private static RawClient answered(RawClient client, String... headers) throws IOException {
        assertThat(client.ask("POST /", headers).status()).isEqualTo(200);
        return client;
    }

    /** Sends a byte now and then until there is an answer, for at most 20 s. */
    private static RawClient trickle(RawClient client) throws IOException, InterruptedException {
        for (int i = 0; i < 400 && !client.hasAnswer(); i++) {
            client.write("x");
            Thread.sleep(50);
        }
        return client;
    }
}
