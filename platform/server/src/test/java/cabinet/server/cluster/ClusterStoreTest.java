package cabinet.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.awaitility.Awaitility.await;

import cabinet.server.outside.Daemon;
import cabinet.server.outside.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ClusterStoreTest {
    private static final String ALLOWED =
            "~cabinet:* &cabinet:* +get +set +mget +sadd +srem +smembers +eval +publish +subscribe";

    @Test
    void eitherConnectionThatGoesSilentIsMadeAnew() throws IOException {
        try (var redis = new RedisServer();
                var proxy = new FailoverProxy(redis.port());
                var store = new ClusterStore(RedisServer.urlAt(proxy.port()), "arcade")) {
            proxy.silence(false);
            awaitOwnMessage(store);
            proxy.silence(true);
            awaitOwnMessage(store);
        }
    }

    @Test
    void aPrimaryThatBecomesAReplicaIsLeftForTheNewOne() throws IOException {
        try (var old = new RedisServer();
                var successor = new RedisServer();
                var proxy = new FailoverProxy(old.port());
                var store = new ClusterStore(RedisServer.urlAt(proxy.port()), "arcade")) {
            successor.run("SET cabinet:arcade:key heir");
            proxy.sendNewConnectionsTo(successor.port());
            old.run("REPLICAOF 127.0.0.1 " + successor.port());

            await().atMost(Duration.ofSeconds(60))
                    .ignoreException(ClusterStore.Unreachable.class)
                    .until(() -> store.swap("key", "heir", "written").equals("written"));
            awaitOwnMessage(store);
        }
    }

    @Test
    void aReplicaIsRefusedByName() throws IOException {
        try (var primary = new RedisServer();
                var replica = new RedisServer("--replicaof", "127.0.0.1", "" + primary.port())) {
            assertRefused(replica.url(), "it is a read-only replica");
        }
    }

    @Test
    void aRedisClusterIsRefusedByNameEvenIfOneServerHasEverySlot() throws IOException {
        try (var redis = new RedisServer("--cluster-enabled", "yes", "--cluster-port", "" + Daemon.freePort())) {
            assertRefused(redis.url(), "it is a Redis Cluster");
            assertRefused(redis.url() + "/1", "it is a Redis Cluster");
            redis.run("CLUSTER ADDSLOTSRANGE 0 16383");
            await().atMost(Duration.ofSeconds(60)).ignoreExceptions().untilAsserted(() -> redis.run("SET key value"));
            assertRefused(redis.url(), "it is a Redis Cluster");
        }
    }

    @Test
    void aSentinelsOwnPortIsRefusedByName() throws IOException {
        try (var sentinel = new RedisServer("--sentinel")) {
            assertRefused(sentinel.url(), "it is a Sentinel");
        }
    }

    @Test
    void aUserNeedsJustThePermissionsThatTheRefusalLists() throws IOException {
        try (var redis = new RedisServer()) {
            String url = redis.url().replace("//:", "//node:");
            String user = "ACL SETUSER node reset on >" + Daemon.PASSWORD + " ";
            for (String permission : ALLOWED.split(" ", -1)) {
                redis.run(user + ALLOWED.replace(permission, ""));
                assertRefused(url, "its user lacks a permission", ALLOWED);
            }

            redis.run(user + ALLOWED);
            try (var store = new ClusterStore(url, "arcade")) {
                assertThat(store.exchange("one", () -> "notice", Duration.ofMinutes(1)))
                        .isEqualTo(Map.of("one", "notice"));
                assertThat(store.swap("key", "", "value")).isEqualTo("value");
                awaitOwnMessage(store);
            }
        }
    }

    private static void assertRefused(String url, String... because) {
        assertThatIOException()
                .isThrownBy(() -> new ClusterStore(url, "arcade").close())
                .withMessageContainingAll(because)
                .withMessageNotContaining("hunter2");
    }

    private static void awaitOwnMessage(ClusterStore store) {
        List<String> heard = new CopyOnWriteArrayList<>();
        store.subscribe(heard::add);
        await().atMost(Duration.ofSeconds(60))
                .ignoreException(ClusterStore.Unreachable.class)
                .until(() -> {
                    store.publish("news");
                    return heard.contains("news");
                });
    }
}
