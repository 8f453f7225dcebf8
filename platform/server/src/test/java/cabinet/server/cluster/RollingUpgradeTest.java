package cabinet.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RollingUpgradeTest {
    @Test
    void whatNeedsTheNewApiWaitsUntilNoNodeHasAnOlderOne() throws IOException {
        List<String> ran = new CopyOnWriteArrayList<>();
        try (var redis = new RedisServer();
                Cluster silent = node("silent", redis);
                Cluster older = node("older", redis);
                Cluster newer = node("newer", redis)) {
            join(silent);
            older.onceAllNodesHave("1.9.0", () -> ran.add("older"));
            join(older);
            newer.onceAllNodesHave("1.10.0", () -> ran.add("newer"));
            join(newer);
            assertThat(ran).isEmpty();

            silent.onceAllNodesHave("1.9.0", () -> ran.add("silent"));

            assertThat(ran).contains("silent");
            await().during(Duration.ofSeconds(1))
                    .untilAsserted(() -> assertThat(ran).containsExactlyInAnyOrder("silent", "older"));
        }
    }

    private static Cluster node(String id, RedisServer redis) throws IOException {
        return Cluster.overRedis(id, redis.url(), "secret", InstantSource.system());
    }

    private static void join(Cluster node) {
        node.join(() -> new Cluster.Status(URI.create("http://127.0.0.1"), true, 0));
    }
}
