package cabinet.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.http.Callers;
import cabinet.server.http.Relayed;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.http.WebSocketHandover;
import cabinet.server.identity.Subnet;
import cabinet.server.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SignedRequestsTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final NodeSigner SEAL = new NodeSigner("the arcade's secret");
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String ACCEPTED = "200 the note";
    private static final String UNSEALED = "401 a request from another node was refused: its seal is not a node's";

    private static WebServer receiver;
    private static URI url;

    @BeforeAll
    static void listen() throws IOException {
        Routes note = routes -> routes.post(
                "/*",
                request -> request.result(Relayed.of(request).map(Relayed::note).orElse("nobody vouches")));
        receiver = new WebServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Callers(List.of(), null, false),
                List.of(new SignedRequests("receiver", SEAL, InstantSource.fixed(NOW)), note),
                new WebSocketHandover("/play", (socket, query) -> {}));
        url = URI.create("http://127.0.0.1:" + receiver.port());
    }

    @AfterAll
    static void stop() {
        receiver.close();
    }

    @Test
    void aRequestIsGoodOnce() throws Exception {
        HttpRequest.Builder request = sealed();

        assertThat(answerTo(request)).isEqualTo(ACCEPTED);
        assertThat(answerTo(request)).startsWith("401").endsWith("already answered");
    }

    @Test
    void aRequestAlteredInAnyPartIsRefused() throws Exception {
        String stamp =
                sealed().build().headers().firstValue(SignedRequests.HEADER).orElseThrow();

        assertThat(answerTo(sealed().uri(url.resolve("/other?seat=1")))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().uri(url.resolve("/kick?seat=2")))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().PUT(BodyPublishers.ofString("{}")))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().POST(BodyPublishers.ofString("[]")))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().header("Cabinet-Room-Key", "a"))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().setHeader(SignedRequests.HEADER, stamp + "IA==")))
                .isEqualTo(UNSEALED);
        assertThat(answerTo(sealed().setHeader(SignedRequests.HEADER, "short"))).isEqualTo(UNSEALED);
    }

    @Test
    void aRequestForAnotherNodeOrFromAnotherArcadeIsRefused() throws Exception {
        assertThat(answerTo(sealed("bystander", SEAL, NOW))).isEqualTo(UNSEALED);
        assertThat(answerTo(sealed("receiver", NodeSigner.sharedWithNobody(), NOW)))
                .isEqualTo(UNSEALED);
    }

    @Test
    void aRequestIsGoodForAMinuteEitherWay() throws Exception {
        for (int way : new int[] {-1, 1}) {
            assertThat(answerTo(sealed("receiver", SEAL, NOW.plusSeconds(60L * way))))
                    .isEqualTo(ACCEPTED);
            assertThat(answerTo(sealed("receiver", SEAL, NOW.plusSeconds(61L * way))))
                    .startsWith("401")
                    .contains("too old");
        }
    }

    private static HttpRequest.Builder sealed() {
        return sealed("receiver", SEAL, NOW);
    }

    private static HttpRequest.Builder sealed(String to, NodeSigner seal, Instant sentAt) {
        Relayed relayed = new Relayed(Subnet.literal("127.0.0.1").orElseThrow(), url, null, "the note");
        return new SignedRequests("sender", seal, InstantSource.fixed(sentAt))
                .address(new Node(to, url, true, 0), NodeRequest.of("POST", "/kick?seat=1", "{}", relayed));
    }

    private static String answerTo(HttpRequest.Builder request) throws Exception {
        var answer = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() == 200) return "200 " + answer.body();
        return answer.statusCode() + " "
                + Json.MAPPER.readTree(answer.body()).path("detail").asText();
    }
}
