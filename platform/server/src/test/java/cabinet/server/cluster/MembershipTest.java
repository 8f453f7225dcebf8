package cabinet.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.outside.RedisServer;
import java.io.IOException;
import java.net.URI;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MembershipTest {
    private static final NodeSigner SIGNER = new NodeSigner("the arcade's secret");

    @Test
    void aNodeThatStopsIsAskedForNothingMoreThoughItsNoticeIsStillUp() throws IOException {
        try (var redis = new RedisServer();
                var store = new ClusterStore(redis.url(), "arcade");
                var staying = join("staying", 5, store)) {
            Membership leaving = join("leaving", 0, store);
            staying.announceNow();
            assertThat(staying.others()).map(Node::id).containsExactly("leaving");
            assertThat(staying.leastLoaded(Set.of())).map(Node::id).contains("leaving");

            leaving.close();
            staying.announceNow();
            assertThat(staying.others()).isEmpty();
            assertThat(staying.leastLoaded(Set.of())).map(Node::id).contains("staying");
            assertThat(staying.find("leaving")).isPresent();
        }
    }

    private static Membership join(String id, long load, ClusterStore store) {
        var membership = new Membership(id, store, SIGNER);
        membership.start(() -> new Node(id, URI.create("http://127.0.0.1:1"), true, load));
        return membership;
    }
}
