package cabinet.server.webhook;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.api.Player;
import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import cabinet.server.history.History;
import cabinet.server.history.Reports;
import cabinet.server.json.Json;
import cabinet.server.match.GameVersion;
import cabinet.server.match.MatchReport;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OnBothDatabases;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhookTest extends OnBothDatabases {
    private static final GameVersion RATED = new GameVersion(
            "race",
            "1.0.0",
            "0".repeat(64),
            Game.define(
                            rules ->
                                    rules.named("race", "Race").players(1, 9).ranking(Comparator.comparing(Player::id)),
                            path -> Optional.empty(),
                            new Resources())
                    .info());
    private static final String SECRET = "whsec_" + "abcd".repeat(8);
    private static final int HANG = 0;

    private record Post(String path, Map<String, List<String>> headers, String body) {
        String id() {
            return headers.get("webhook-id").get(0);
        }
    }

    private final List<Post> posts = new CopyOnWriteArrayList<>();
    private final List<WebhookSender> senders = new ArrayList<>();
    private volatile int answer = 204;
    private DataFolder folder;
    private Database database;
    private History history;
    private Deliveries deliveries;
    private HttpServer site;

    @BeforeEach
    void open(@TempDir Path root) throws IOException {
        folder = new DataFolder(root);
        database = engine.open(folder);
        history = new History(database, folder, Deliveries::add);
        deliveries = new Deliveries(database);
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            int status = answer;
            posts.add(new Post(
                    exchange.getRequestURI().getPath(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
            if (status == HANG) return;
            exchange.getResponseHeaders().add("Location", "/elsewhere");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        site.start();
    }

    @AfterEach
    void close() throws Exception {
        senders.forEach(WebhookSender::close);
        site.stop(0);
        history.close();
        database.close();
        folder.close();
    }

    @Test
    void ofThreeNodesOnePostsEachResultSignedAsTheStandardSays() throws Exception {
        for (int match = 0; match < 30; match++) finish("Zoë", "Grace");
        for (int node = 0; node < 3; node++) startSender(Duration.ofSeconds(15));

        eventually().until(() -> deliveries.count() == 0);

        assertThat(posts).extracting(Post::id).hasSize(30).doesNotHaveDuplicates();
        for (Post post : posts) new Webhook(SECRET).verify(post.body, post.headers);
        JsonNode event = Json.MAPPER.readTree(posts.get(0).body);
        assertThat(event.get("type").asText()).isEqualTo("match.ended");
        assertThat(event.at("/data/standings/0/name").asText()).isEqualTo("Zoë");
        assertThat(event.at("/data/people/1/identity").asText()).isEqualTo(Reports.identityOf("Zoë"));
        assertThat(event.at("/data/outcome").asText()).isEqualTo("finished");
        assertThat(event.at("/data/ratings/1/after").asInt())
                .isGreaterThan(event.at("/data/ratings/1/before").asInt(Integer.MAX_VALUE));
    }

    @Test
    void aReceiverThatFailsRedirectsAndHangsGetsTheSameResultFromTheNextHost() throws Exception {
        answer = 500;
        finish("Ada");
        startSender(Duration.ofSeconds(2));
        Deliveries.Failure first = awaitFailure("answered 500");
        assertThat(Duration.between(first.triedAt(), first.nextAt()).toMillis()).isBetween(5000L, 5500L);
        tryAgainWith(307);
        awaitFailure("redirects are not followed");
        tryAgainWith(HANG);
        Deliveries.Failure third = awaitFailure("did not answer in time");
        assertThat(Duration.between(third.triedAt(), third.nextAt())).isGreaterThanOrEqualTo(Duration.ofMinutes(2));

        senders.get(0).close();
        history.erase(Reports.identityOf("Ada"), List.of());
        tryAgainWith(200);
        startSender(Duration.ofSeconds(15));

        eventually().until(() -> deliveries.count() == 0);
        assertThat(posts)
                .allMatch(post -> post.path.equals("/hook")
                        && post.id().equals(posts.get(0).id()));
        assertThat(posts.get(posts.size() - 1).body).contains("Erased player").doesNotContain("Ada");
    }

    @Test
    void aResultThatWasGivenUpWaitsToBeResent() throws Exception {
        answer = 500;
        finish("Ada");
        database.jdbi().useHandle(sql -> sql.execute("UPDATE webhook SET attempts = 12"));
        startSender(Duration.ofSeconds(15));
        assertThat(awaitFailure("answered 500").nextAt()).isNull();

        answer = 200;
        assertThat(deliveries.resendFailed()).isOne();

        eventually().until(() -> deliveries.count() == 0);
        assertThat(posts).hasSize(2);
    }

    @Test
    void aMatchIsPostedOnlyWhenItGetsAnOutcome() throws Exception {
        var race = Reports.gameVersion("race", "1.0.0");
        history.started(Reports.report("m", race, null, Reports.NOON, null, "Ada"));
        history.flush();
        assertThat(deliveries.count()).isZero();
        startSender(Duration.ofSeconds(15));

        history.cutOff("m", Outcome.INTERRUPTED, null);
        eventually().until(() -> deliveries.count() == 0);
        for (int twice = 0; twice < 2; twice++) {
            history.ended(Reports.report("m", race, null, Reports.NOON, Outcome.FINISHED, "Ada"))
                    .join();
            history.flush();
            eventually().until(() -> deliveries.count() == 0);
        }

        assertThat(posts).extracting(Post::id).containsExactly("m_interrupted", "m_finished");
    }

    @Test
    void aSecretThatIsNotOfTheStandardsFormIsRefusedWithoutBeingShown() {
        for (String secret : List.of("", "hunter2", "whsec_abcd", "whsec_" + "hunter2!".repeat(8))) {
            assertThatThrownBy(() -> new WebhookTarget(URI.create("http://localhost"), secret))
                    .hasMessageContaining("CABINET_WEBHOOK_SECRET must be")
                    .hasMessageNotContaining("hunter2");
        }
    }

    private void finish(String... names) throws IOException {
        MatchReport report =
                Reports.report(UUID.randomUUID().toString(), RATED, null, Reports.NOON, Outcome.FINISHED, names);
        history.ended(report).join();
        history.flush();
    }

    private void startSender(Duration answerWithin) {
        var target = new WebhookTarget(
                URI.create("http://127.0.0.1:" + site.getAddress().getPort() + "/hook"), SECRET);
        senders.add(new WebhookSender(target, deliveries, history::storedResult, InstantSource.system(), answerWithin));
    }

    private Deliveries.Failure awaitFailure(String cause) {
        return eventually()
                .until(
                        deliveries::failures,
                        all -> all.size() == 1 && all.get(0).failure().contains(cause))
                .get(0);
    }

    private void tryAgainWith(int status) {
        answer = status;
        database.jdbi().useHandle(sql -> sql.execute("UPDATE webhook SET due_millis = 0"));
    }
}
