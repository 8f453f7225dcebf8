package cabinet.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.http.Callers;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.http.WebSocketHandover;
import cabinet.server.identity.Subnet;
import cabinet.server.json.Json;
import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SignedRequestsTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final NodeSigner SIGNER = new NodeSigner("the arcade's secret");
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final String ACCEPTED = "200 the permit";
    private static final String UNSIGNED = "401 a request from another node was refused: its seal is not a node's";

    private static WebServer receiver;
    private static URI url;

    @BeforeAll
    static void listen() throws IOException {
        Routes echoPermit = routes -> routes.post(
                "/*",
                request -> request.result(Forwarding.of(request)
                        .map(forwarding -> forwarding.permit().text())
                        .orElse("nobody vouches")));
        receiver = new WebServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                new Callers(List.of(), null, false),
                List.of(new SignedRequests("receiver", SIGNER, InstantSource.fixed(NOW)), echoPermit),
                new WebSocketHandover("/play", (socket, query) -> {}));
        url = URI.create("http://127.0.0.1:" + receiver.port());
    }

    @AfterAll
    static void stop() {
        receiver.close();
    }

    @Test
    void aRequestIsGoodOnce() throws Exception {
        HttpRequest.Builder request = signed();

        assertThat(answerTo(request)).isEqualTo(ACCEPTED);
        assertThat(answerTo(request)).startsWith("401").endsWith("already answered");
    }

    @Test
    void theEnvelopeIsWhatANodeOfTheFirstReleaseReads() throws IOException {
        String header =
                signed().build().headers().firstValue(SignedRequests.HEADER).orElseThrow();
        JsonNode envelope = Json.MAPPER.readTree(Base64.getDecoder().decode(header.substring(64)));

        assertThat(envelope.fieldNames()).toIterable().containsExactlyInAnyOrder("relayed", "sentAt", "once");
        assertThat(envelope.get("relayed")).isEqualTo(Json.MAPPER.readTree("""
                {"address": "127.0.0.1", "base": "%s", "admin": null, "note": "the permit"}""".formatted(url)));
        assertThat(Json.write(PermitId.NONE)).isEqualTo("\"\"");
        assertThat(Json.MAPPER.readValue("\"\"", PermitId.class)).isEqualTo(PermitId.NONE);
    }

    @Test
    void aRequestAlteredInAnyPartIsRefused() throws Exception {
        String stamp =
                signed().build().headers().firstValue(SignedRequests.HEADER).orElseThrow();

        assertThat(answerTo(signed().uri(url.resolve("/other?seat=1")))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().uri(url.resolve("/kick?seat=2")))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().PUT(BodyPublishers.ofString("{}")))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().POST(BodyPublishers.ofString("[]")))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().header("Cabinet-Room-Key", "a"))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().setHeader(SignedRequests.HEADER, stamp + "IA==")))
                .isEqualTo(UNSIGNED);
        assertThat(answerTo(signed().setHeader(SignedRequests.HEADER, "short"))).isEqualTo(UNSIGNED);
    }

    @Test
    void aRequestForAnotherNodeOrFromAnotherArcadeIsRefused() throws Exception {
        assertThat(answerTo(signed("bystander", SIGNER, NOW))).isEqualTo(UNSIGNED);
        assertThat(answerTo(signed("receiver", NodeSigner.sharedWithNobody(), NOW)))
                .isEqualTo(UNSIGNED);
    }

    @Test
    void aRequestIsGoodForAMinuteEitherWay() throws Exception {
        for (int way : new int[] {-1, 1}) {
            assertThat(answerTo(signed("receiver", SIGNER, NOW.plusSeconds(60L * way))))
                    .isEqualTo(ACCEPTED);
            assertThat(answerTo(signed("receiver", SIGNER, NOW.plusSeconds(61L * way))))
                    .startsWith("401")
                    .contains("too old");
        }
    }

    private static HttpRequest.Builder signed() {
        return signed("receiver", SIGNER, NOW);
    }

    private static HttpRequest.Builder signed(String to, NodeSigner signer, Instant sentAt) {
        Forwarding forwarding =
                new Forwarding(Subnet.literal("127.0.0.1").orElseThrow(), url, null, new PermitId("the permit"));
        return new SignedRequests("sender", signer, InstantSource.fixed(sentAt))
                .sign(new Node(to, url, true, 0), NodeRequest.of("POST", "/kick?seat=1", "{}", forwarding));
    }

    private static String answerTo(HttpRequest.Builder request) throws Exception {
        var answer = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() == 200) return "200 " + answer.body();
        return answer.statusCode() + " "
                + Json.MAPPER.readTree(answer.body()).path("detail").asText();
    }
}
