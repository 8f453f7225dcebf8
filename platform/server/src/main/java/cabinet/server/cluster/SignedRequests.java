package cabinet.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.json.Json;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.UUID;

/**
 * Signs what one node asks of another, and checks it on arrival. A signature covers the whole request and is good for
 * one node, once, for a minute.
 */
final class SignedRequests implements Routes {
    static final String HEADER = "Cabinet-Node";

    /** Also how far the nodes' clocks may differ. */
    private static final Duration GOOD_FOR = Duration.ofMinutes(1);

    private static final int MAX_REMEMBERED = 500_000;

    private record Envelope(@JsonProperty("relayed") Forwarding forwarding, Instant sentAt, UUID once) {}

    private final String node;
    private final NodeSigner signer;
    private final InstantSource clock;
    private final Cache<UUID, Boolean> opened = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(GOOD_FOR.multipliedBy(2))
            .maximumSize(MAX_REMEMBERED)
            .build();

    SignedRequests(String node, NodeSigner signer, InstantSource clock) {
        this.node = node;
        this.signer = signer;
        this.clock = clock;
    }

    /** Must be added before any routes that ask who is calling. */
    @Override
    public void addTo(RoutesConfig routes) {
        routes.before(this::verify);
    }

    HttpRequest.Builder sign(Node to, NodeRequest nodeRequest) {
        String envelope = Json.write(new Envelope(nodeRequest.forwarding(), clock.instant(), UUID.randomUUID()));
        String signed = signer.sign(
                nodeRequest.contextFor(to.id()), Base64.getEncoder().encodeToString(envelope.getBytes(UTF_8)));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(to.url() + nodeRequest.target()))
                .method(
                        nodeRequest.method(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                Base64.getDecoder().decode(nodeRequest.body())))
                .header(HEADER, signed);
        nodeRequest.headers().forEach(request::header);
        return request;
    }

    private void verify(Context request) throws IOException {
        String signed = request.header(HEADER);
        if (signed == null) return;
        String text = signer.verify(NodeRequest.contextOf(request, node), signed)
                .orElseThrow(() -> refused("its seal is not a node's"));
        Envelope envelope = Json.MAPPER.readValue(Base64.getDecoder().decode(text), Envelope.class);
        if (Duration.between(envelope.sentAt, clock.instant()).abs().compareTo(GOOD_FOR) > 0) {
            throw refused("it is too old, or the nodes' clocks differ by over a minute");
        }
        if (opened.asMap().putIfAbsent(envelope.once, true) != null) throw refused("it was already answered");
        envelope.forwarding.attachTo(request);
    }

    private static Problem refused(String cause) {
        return new Problem(HttpStatus.UNAUTHORIZED, "a request from another node was refused: " + cause);
    }
}
