package cabinet.e2e;

import static cabinet.e2e.TwoNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.json.Json;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** A person on one device, who plays the games of {@code resources/mine}. */
final class Miner implements AutoCloseable {
    static final Path PLUGIN = Path.of("src/test/resources/mine");
    static final String PASSWORD = "correct horse";

    final String name;
    final RunningHost host;
    final String secret;
    final CabinetClient client;
    Connection seat;

    /** The most coins that any packet has shown, and the latest. */
    volatile int mostShown = -1;

    volatile int shown = -1;

    Miner(String name, RunningHost host) throws IOException {
        this(name, host, UUID.randomUUID().toString().replace("-", ""));
    }

    Miner(String name, RunningHost host, String secret) throws IOException {
        this.name = name;
        this.host = host;
        this.secret = secret;
        this.client = new CabinetClient(URI.create(host.url())).identify(secret);
    }

    static String install(Path plugin, RunningHost host) throws IOException, InterruptedException {
        Jar.Run run = Jar.run("plugin", "install", plugin.toString(), "--url", host.url());
        assertThat(run.exitCode()).as(run.output()).isZero();
        return run.output();
    }

    /** A guest's, or that of the account which was claimed with this secret. */
    String identity() {
        return GuestIdentities.of(secret).orElseThrow();
    }

    /** The same person in another tab. */
    Miner through(RunningHost node) throws IOException {
        return new Miner(name, node, secret);
    }

    Miner connect(Admission admission) throws IOException {
        shown = -1;
        seat = client.connect(
                admission,
                session -> session.replica().me().filter(me -> me.has("shown")).ifPresent(me -> {
                    shown = (Integer) me.get("shown");
                    mostShown = Math.max(mostShown, shown);
                }));
        return this;
    }

    Miner join(String gameType) throws IOException {
        return connect(client.join(gameType, name));
    }

    CompletableFuture<Admission> queueForADuel() {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return client.joinRanked("duel", name, Protocol.UDP);
                    } catch (IOException | InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                },
                task -> new Thread(task).start());
    }

    Miner awaitPlay() {
        eventually().until(() -> shown >= 0);
        return this;
    }

    Miner play() throws IOException {
        return join("solo").awaitPlay();
    }

    Miner order(String what) {
        seat.with(session -> {
                    session.controls().send("do", what);
                    return true;
                })
                .join();
        return this;
    }

    Miner dig(int coins) {
        int goal = shown + coins;
        for (int i = 0; i < coins; i++) order("dig");
        eventually().until(() -> shown == goal);
        return this;
    }

    Object own(String component) {
        return seat.with(session -> session.replica().me().orElseThrow().get(component))
                .join();
    }

    /** Ends the match, and returns its result once any ratings are worked out. */
    JsonNode finish() {
        assertThat(order("end").seat.parting().join().reason()).isEqualTo("finished");
        return eventually()
                .until(
                        () -> json("GET", "/api/matches/" + seat.admission().matchId() + "/result", null),
                        result -> result.hasNonNull("ratings"));
    }

    JsonNode claim() {
        return json("POST", "/api/me/account", Map.of("name", name, "password", PASSWORD));
    }

    HttpResponse<String> send(String method, String path, Object body) {
        return host.send(method, path, body, "Cabinet-Guest", secret);
    }

    JsonNode json(String method, String path, Object body) {
        HttpResponse<String> reply = send(method, path, body);
        assertThat(reply.statusCode()).as(reply.body()).isLessThan(300);
        try {
            return Json.MAPPER.readTree(reply.body());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void assertRefused(HttpResponse<String> reply, int status, String cause) {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
        assertThat(reply.body()).contains(cause);
    }

    @Override
    public void close() {
        client.close();
    }
}
