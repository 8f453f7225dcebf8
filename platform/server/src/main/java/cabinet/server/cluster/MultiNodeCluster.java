package cabinet.server.cluster;

import cabinet.server.http.ForwardedCaller;
import cabinet.server.json.Json;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;

/** Nodes that find each other in Redis, and ask each other over HTTP. */
final class MultiNodeCluster implements Cluster {
    private final ClusterStore store;
    private final Membership membership;
    private final RedisSignals signals;
    private final SignedRequests signedRequests;
    private final NodeClient client;
    private final RollingUpgrade upgrade;
    private final TransferRoutes transfers = new TransferRoutes();

    MultiNodeCluster(String id, String redisUrl, NodeSigner signer, InstantSource clock) throws IOException {
        store = new ClusterStore(redisUrl, signer.arcade());
        membership = new Membership(id, store, signer);
        signals = new RedisSignals(store, membership);
        signedRequests = new SignedRequests(id, signer, clock);
        client = new NodeClient(membership, signedRequests);
        upgrade = new RollingUpgrade(membership);
    }

    @Override
    public void join(Supplier<Status> status) {
        membership.start(() -> {
            Status now = status.get();
            return new Node(membership.id(), now.url(), now.accepting(), now.load());
        });
    }

    @Override
    public void announceNow() {
        membership.announceNow();
    }

    @Override
    public <T> Supplier<List<T>> share(String name, Class<T> type, Supplier<T> own) {
        return membership.share(name, type, own);
    }

    @Override
    public void onceAllNodesHave(String pluginApi, IORunnable task) throws IOException {
        upgrade.onceAllNodesHave(pluginApi, task);
    }

    @Override
    public Signals signals() {
        return signals;
    }

    @Override
    public boolean hasSuccessor() {
        return successor().isPresent();
    }

    @Override
    public <T> Transfer<T> transfer(String name, Class<T> type, Consumer<T> adopt) {
        transfers.accept(name, type, adopt);
        return thing -> successor()
                .flatMap(node -> client.post(node, TransferRoutes.pathOf(name), Json.write(thing), PermitId.NONE))
                .filter(NodeReply::isSuccess)
                .isPresent();
    }

    @Override
    public boolean isSilent(String node) {
        return membership.isSilent(node);
    }

    @Override
    public boolean isHeard(Duration throughout) {
        return membership.isHeard(throughout);
    }

    @Override
    public boolean hasStopped(String node) {
        return membership.hasStopped(node);
    }

    @Override
    public RequestRouter router(Function<Context, ForwardedCaller> callers, Supplier<Set<String>> waitingGameTypes) {
        FillingMatches filling = new FillingMatches(store, membership, waitingGameTypes);
        return new ForwardingRouter(membership, client, filling, callers, signedRequests, transfers);
    }

    @Override
    public void stopRouting() {
        client.close();
    }

    @Override
    public void close() {
        upgrade.close();
        client.close();
        signals.close();
        membership.close();
        store.close();
    }

    private Optional<Node> successor() {
        return membership.leastLoaded(Set.of(membership.id()));
    }
}
