package cabinet.server.cluster;

import cabinet.server.http.ForwardedCaller;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;

/** A host with no others: everything is here, and nobody has to be told. */
final class SingleHost implements Cluster, RequestRouter, Signals {
    private final String id;
    private final InstantSource clock;
    private final TransferRoutes transfers = new TransferRoutes();

    SingleHost(String id, InstantSource clock) {
        this.id = id;
        this.clock = clock;
    }

    @Override
    public void join(Supplier<Status> status) {}

    @Override
    public void announceNow() {}

    @Override
    public <T> Supplier<List<T>> share(String name, Class<T> type, Supplier<T> own) {
        return () -> List.of(own.get());
    }

    @Override
    public void onceAllNodesHave(String pluginApi, IORunnable task) throws IOException {
        task.run();
    }

    @Override
    public Signals signals() {
        return this;
    }

    @Override
    public void send(String topic) {}

    @Override
    public void on(String topic, Runnable reread) {}

    @Override
    public boolean hasSuccessor() {
        return false;
    }

    @Override
    public <T> Transfer<T> transfer(String name, Class<T> type, Consumer<T> adopt) {
        transfers.accept(name, type, adopt);
        return thing -> false;
    }

    @Override
    public boolean isSilent(String node) {
        return !node.equals(id);
    }

    /** There is nobody who could miss it. */
    @Override
    public boolean isHeard(Duration throughout) {
        return true;
    }

    @Override
    public boolean hasStopped(String node) {
        return isSilent(node);
    }

    @Override
    public RequestRouter router(Function<Context, ForwardedCaller> callers, Supplier<Set<String>> waitingGameTypes) {
        return this;
    }

    /** Whoever claims to be a node is refused, as they would be by a cluster that they are not part of. */
    @Override
    public void addTo(RoutesConfig routes) {
        new SignedRequests(id, NodeSigner.sharedWithNobody(), clock).addTo(routes);
        transfers.addTo(routes);
    }

    @Override
    public Handler mayWait(Handler route) {
        return route;
    }

    @Override
    public void answerWhereFound(Context request, Handler here) throws Exception {
        here.handle(request);
    }

    @Override
    public void answerOnLeastLoaded(Context request, Handler here) throws Exception {
        here.handle(request);
    }

    @Override
    public <T, R> Errand<T, R> errand(
            String name, Class<T> task, Class<R> answer, BiFunction<T, Permit, Optional<R>> here) {
        return new Errand<>() {
            @Override
            public R runWhereFilling(String gameType, T given) {
                return runOnLeastLoaded(given);
            }

            @Override
            public R runOnLeastLoaded(T given) {
                return here.apply(given, Permit.fresh()).orElseThrow();
            }
        };
    }

    @Override
    public void answerOnNodeFor(String topic, Context request, Handler here) throws Exception {
        here.handle(request);
    }

    @Override
    public void answerWhereFilling(Context request, String gameType, Seating here) {
        here.seat(Permit.fresh());
    }

    @Override
    public <T> Answers<T> askEveryNode(Context request, Class<T> type, T own) {
        return new Answers<>(List.of(own), true);
    }

    @Override
    public LiveView follow(Context handshake, String path, Supplier<Optional<?>> here) {
        return new LiveView() {
            @Override
            public boolean exists() {
                return here.get().isPresent();
            }

            @Override
            public Optional<?> read() {
                return here.get();
            }
        };
    }

    @Override
    public void stopRouting() {}

    @Override
    public void close() {}
}
