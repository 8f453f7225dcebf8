package cabinet.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import cabinet.server.http.Problem;
import cabinet.server.http.Relayed;
import cabinet.server.http.Routes;
import cabinet.server.json.Json;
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
 * Seals what one node asks of another, and checks it on arrival. A seal covers the whole request and is good for one
 * node, once, for a minute.
 */
public final class SignedRequests implements Routes {
    static final String HEADER = "Cabinet-Node";

    /** Also how far the nodes' clocks may differ. */
    private static final Duration GOOD_FOR = Duration.ofMinutes(1);

    private static final int MAX_REMEMBERED = 500_000;

    private record Envelope(Relayed relayed, Instant sentAt, UUID once) {}

    private final String node;
    private final NodeSigner seal;
    private final InstantSource clock;
    private final Cache<UUID, Boolean> opened = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(GOOD_FOR.multipliedBy(2))
            .maximumSize(MAX_REMEMBERED)
            .build();

    public SignedRequests(String node, NodeSigner seal, InstantSource clock) {
        this.node = node;
        this.seal = seal;
        this.clock = clock;
    }

    /** Must be added before any routes that ask who is calling. */
    @Override
    public void addTo(RoutesConfig routes) {
        routes.before(this::open);
    }

    HttpRequest.Builder address(Node to, NodeRequest nodeRequest) {
        String envelope = Json.write(new Envelope(nodeRequest.relayed(), clock.instant(), UUID.randomUUID()));
        String stamped = seal.seal(
                nodeRequest.contextFor(to.id()), Base64.getEncoder().encodeToString(envelope.getBytes(UTF_8)));
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(to.url() + nodeRequest.target()))
                .method(
                        nodeRequest.method(),
                        HttpRequest.BodyPublishers.ofByteArray(
                                Base64.getDecoder().decode(nodeRequest.body())))
                .header(HEADER, stamped);
        nodeRequest.headers().forEach(request::header);
        return request;
    }

    private void open(Context request) throws IOException {
        String stamped = request.header(HEADER);
        if (stamped == null) return;
        String text = seal.open(NodeRequest.contextOf(request, node), stamped)
                .orElseThrow(() -> refused("its seal is not a node's"));
        Envelope envelope = Json.MAPPER.readValue(Base64.getDecoder().decode(text), Envelope.class);
        if (Duration.between(envelope.sentAt, clock.instant()).abs().compareTo(GOOD_FOR) > 0) {
            throw refused("it is too old, or the nodes' clocks differ by over a minute");
        }
        if (opened.asMap().putIfAbsent(envelope.once, true) != null) throw refused("it was already answered");
        envelope.relayed.attachTo(request);
    }

    private static Problem refused(String cause) {
        return new Problem(HttpStatus.UNAUTHORIZED, "a request from another node was refused: " + cause);
    }
}
