package cabinet.client;

import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import cabinet.wire.Schema;
import cabinet.wire.Seal;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A program's way into one host: join, then connect. Any number of connections share its one thread. A refusal
 * throws {@link RefusedException}.
 *
 * <pre>{@code
 * try (var client = new CabinetClient(URI.create("http://127.0.0.1:8080"))) {
 *     Admission seat = client.join("pellets", "Ada");
 *     client.connect(seat, session -> session.controls().hold("steer", "left")).parting().join();
 * }
 * }</pre>
 */
public final class CabinetClient implements AutoCloseable {
    private static final int REJOINS_AT_ONCE = 4;
    private static final long REJOIN_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final HostApi api;
    private final Map<String, Schema> schemas = new ConcurrentHashMap<>();
    private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

    /** By match: when a rejoin last found it away. One seat then asks for all, which spares a host that is starting. */
    private final Map<String, Long> foundAwayAt = new ConcurrentHashMap<>();

    private final ExecutorService rejoins = Executors.newFixedThreadPool(REJOINS_AT_ONCE);
    final ClientLoop loop = new ClientLoop(this::beat);

    public CabinetClient(URI host) throws IOException {
        this(host, null);
    }

    /** The admin token lifts the host's limits for one address. */
    public CabinetClient(URI host, @Nullable String adminToken) throws IOException {
        api = new HostApi(host, adminToken);
    }

    /** From now on this client is the player whose secret this is: a guest's 32 hex digits, or a session's 64. */
    public CabinetClient identify(String secret) {
        api.guestSecret = secret;
        return this;
    }

    /** The same for an account. Returns the new session's secret, to keep for {@link #identify}. */
    public String signIn(String name, String password) throws IOException {
        String secret = api.post("api/sign-in", Map.of("name", name, "password", password), JsonNode.class)
                .path("secret")
                .asText();
        identify(secret);
        return secret;
    }

    /** The same for a player of the operator's site. The supplier is asked for each request, so it can renew the token. */
    public CabinetClient useToken(Supplier<String> token) {
        api.siteToken = token;
        return this;
    }

    /** Waits in the ranked queue for as long as it takes, which needs an identity. */
    public Admission joinRanked(String gameType, String name, Protocol protocol)
            throws IOException, InterruptedException {
        while (true) {
            JsonNode wait = api.post(
                    "api/game-types/" + segment(gameType) + "/queue",
                    Map.of("name", name, "protocol", protocol.code()),
                    JsonNode.class);
            if (wait.hasNonNull("ticket")) return rejoin(wait.get("ticket").asText());
            TimeUnit.SECONDS.sleep(1);
        }
    }

    /** Quick play, over sealed UDP. */
    public Admission join(String gameType, String name) throws IOException {
        return join(gameType, name, Protocol.SEALED_UDP);
    }

    public Admission join(String gameType, String name, Protocol protocol) throws IOException {
        return join(gameType, name, protocol, Map.of());
    }

    public Admission join(String gameType, String name, Protocol protocol, Map<String, ?> options) throws IOException {
        return joinAt("api/game-types/" + segment(gameType), name, protocol, options);
    }

    /** Over sealed UDP. */
    public Admission joinRoom(String code, String name) throws IOException {
        return joinRoom(code, name, Protocol.SEALED_UDP);
    }

    public Admission joinRoom(String code, String name, Protocol protocol) throws IOException {
        return joinRoom(code, name, protocol, Map.of());
    }

    public Admission joinRoom(String code, String name, Protocol protocol, Map<String, ?> options) throws IOException {
        return joinAt("api/rooms/" + segment(code), name, protocol, options);
    }

    /** Becomes a spectator of a public match. */
    public Admission watch(String matchId) throws IOException {
        return api.post("api/matches/" + segment(matchId) + "/watch", Map.of(), Admission.class);
    }

    /** Becomes a room's shared screen, which takes its owner's key. */
    public Admission screen(String code, String ownerKey) throws IOException {
        return api.post(
                "api/rooms/" + segment(code) + "/screen", Map.of(), Admission.class, "Cabinet-Room-Key", ownerKey);
    }

    /** Takes back a seat whose ticket was kept, as after a restart of this program, or the one that its party has moved to. */
    public Admission rejoin(String ticket) throws IOException {
        try {
            return askForSeat(ticket);
        } catch (RefusedException gone) {
            if (!gone.problem().has("ticket")) throw gone;
            return askForSeat(gone.problem().get("ticket").asText());
        }
    }

    public JsonNode result(String matchId) throws IOException {
        return api.get("api/matches/" + segment(matchId) + "/result");
    }

    public JsonNode roomResult(String code) throws IOException {
        return api.get("api/rooms/" + segment(code) + "/result");
    }

    public Schema schema(Admission admission) throws IOException {
        Schema schema = schemas.get(admission.schemaUrl());
        if (schema == null) {
            schema = Schema.parse(api.get(admission.schemaUrl()).toString());
            schemas.put(admission.schemaUrl(), schema);
        }
        return schema;
    }

    /** Takes up a seat, over the transport that its user ID names. */
    public Connection connect(Admission admission, Listener listener) throws IOException {
        Connection connection = new Connection(this, admission, new Session(schema(admission), 0), listener);
        connections.add(connection);
        loop.execute(connection::open);
        return connection;
    }

    /** Leaves every seat. */
    @Override
    public void close() {
        loop.execute(() -> List.copyOf(connections).forEach(Connection::abandon));
        loop.stop();
        rejoins.shutdownNow();
    }

    ClientSocket openSocket(Admission admission, ClientSocket.Receiver receiver) throws IOException {
        return switch (admission.protocol()) {
            case SEALED_UDP ->
                new SealedClientSocket(
                        new InetSocketAddress(admission.host(), admission.port()),
                        Seal.forClient(admission),
                        loop,
                        receiver);
            case UDP -> new UdpClientSocket(new InetSocketAddress(admission.host(), admission.port()), loop, receiver);
            case WEBSOCKET -> new WebSocketClientSocket(URI.create(admission.socketUrl()), api.http, loop, receiver);
        };
    }

    CompletableFuture<Admission> rejoinLater(Admission old) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return rejoinUnlessAway(old);
                    } catch (IOException e) {
                        throw new CompletionException(e);
                    }
                },
                rejoins);
    }

    void forget(Connection connection) {
        connections.remove(connection);
    }

    private Admission rejoinUnlessAway(Admission old) throws IOException {
        foundAwayAt.values().removeIf(time -> System.nanoTime() - time > REJOIN_PAUSE_NANOS);
        if (foundAwayAt.containsKey(old.matchId())) throw new IOException("the match was away a moment ago");
        try {
            return askForSeat(old.ticket());
        } catch (IOException e) {
            if (!(e instanceof RefusedException refused && refused.isFinal()))
                foundAwayAt.put(old.matchId(), System.nanoTime());
            throw e;
        }
    }

    private Admission askForSeat(String ticket) throws IOException {
        return api.post("api/rejoin", Map.of("ticket", ticket), Admission.class);
    }

    private Admission joinAt(String path, String name, Protocol protocol, Map<String, ?> options) throws IOException {
        return api.post(
                path + "/join", Map.of("name", name, "protocol", protocol.code(), "options", options), Admission.class);
    }

    private void beat() {
        long now = System.nanoTime();
        for (Connection connection : connections) connection.beat(now);
    }

    private static String segment(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }
}
