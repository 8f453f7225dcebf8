package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.json.Json;
import cabinet.server.outside.PostgresServer;
import cabinet.server.outside.RedisServer;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Two host processes on a real PostgreSQL and Redis, with the race games installed. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TwoNodes {
    static final String[] AS_ADMIN = {"Authorization", "Bearer " + Jar.ADMIN_TOKEN};

    Path folder;
    PostgresServer postgres;
    RedisServer redis;
    String databaseUrl;
    RunningHost one;
    RunningHost two;
    private final List<AutoCloseable> opened = new ArrayList<>();
    private final List<RunningHost> everStarted = new ArrayList<>();

    @BeforeAll
    void startNodes(@TempDir Path temporary) throws IOException, InterruptedException {
        folder = temporary;
        postgres = opened(new PostgresServer());
        redis = opened(new RedisServer());
        databaseUrl = postgres.newDatabase();
        one = startNode("one");
        two = startNode("two");
        install("1.0.0", one);
        eventually().until(() -> versionOn(two).equals("1.0.0"));
        awaitEachOther();
    }

    @AfterAll
    void stopNodes() throws Exception {
        for (int i = opened.size() - 1; i >= 0; i--) opened.get(i).close();
        for (RunningHost host : everStarted) assertThat(host.output()).doesNotContain("hunter2");
    }

    /** The limit is far above what the product promises, for a busy machine; the benchmark measures the times. */
    static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(50)).atMost(Duration.ofSeconds(60));
    }

    RunningHost startNode(String name, String... options) throws IOException {
        RunningHost node = RunningHost.start(
                folder.resolve(name),
                ArrayUtils.addAll(options, "--database-url", databaseUrl, "--redis-url", redis.url()));
        everStarted.add(node);
        return opened(node);
    }

    <T extends AutoCloseable> T opened(T part) {
        opened.add(part);
        return part;
    }

    void awaitEachOther() {
        for (RunningHost node : List.of(one, two)) {
            eventually().until(() -> node.get("/api/admin/console").get("nodes").size() == 2);
        }
    }

    void install(String version, RunningHost node) throws IOException, InterruptedException {
        Jar.Run run =
                Jar.run("plugin", "install", RacePlugin.writeTo(folder, version).toString(), "--url", node.url());
        assertThat(run.exitCode()).as(run.output()).isZero();
    }

    /** The race's current version, or "" if it is not offered. */
    static String versionOn(RunningHost node) {
        return node.get("/api/game-types")
                .valueStream()
                .filter(type -> type.get("id").asText().equals("race"))
                .map(type -> type.get("version").asText())
                .findFirst()
                .orElse("");
    }

    static Admission admission(JsonNode reply) {
        return Json.MAPPER.convertValue(reply, Admission.class);
    }

    static Admission join(String path, String name, RunningHost through, String... headers) {
        return admission(through.post(path + "/join", Map.of("name", name, "protocol", 1), headers));
    }

    RunningHost homeOf(Admission seat) {
        return URI.create(seat.socketUrl()).getPort() == one.port() ? one : two;
    }

    RunningHost otherThan(RunningHost node) {
        return node.equals(one) ? two : one;
    }

    Connection connect(Admission seat, RunningHost through) throws IOException {
        Connection connection =
                opened(new CabinetClient(URI.create(through.url()))).connect(seat, session -> {});
        awaitPhase(connection, "waiting", "running");
        return connection;
    }

    /** A running public race with one person in it. */
    Connection race(RunningHost through) throws IOException {
        Connection connection = connect(join("/api/game-types/race", "Ada", through), through);
        awaitPhase(connection, "running");
        return connection;
    }

    static void awaitPhase(Connection connection, String... phases) {
        eventually()
                .until(() -> connection
                        .with(session -> session.replica().me().isPresent()
                                && List.of(phases).contains(session.replica().phase()))
                        .join());
    }

    /** Steps over the line, and checks that the match ended by its rules. */
    static void win(Connection connection) {
        var unused = connection.with(session -> {
            session.controls().send("step", 9);
            return true;
        });
        assertThat(connection.parting().join().reason()).isEqualTo("finished");
    }

    /** A match that is still running has no outcome. */
    static void awaitRecorded(Connection connection, String outcome, RunningHost through) {
        String expected = "\"outcome\":" + Json.write(outcome);
        String path = "/api/admin/history/" + connection.admission().matchId();
        eventually()
                .until(() -> through.send("GET", path, null, AS_ADMIN).body().contains(expected));
    }
}
