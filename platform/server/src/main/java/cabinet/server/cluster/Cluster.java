package cabinet.server.cluster;

import cabinet.server.http.ForwardedCaller;
import cabinet.server.storage.NodeLease;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.function.IORunnable;

/** The hosts that make up one arcade, as seen from this one. {@link SingleHost} is the case of no others. */
public interface Cluster extends NodeLease.Hearing, AutoCloseable {
    /**
     * What a host says of itself.
     *
     * @param accepting whether it takes new matches: not draining, and not full
     * @param load what it already carries, for comparing with the others
     */
    record Status(URI url, boolean accepting, long load) {}

    /** Gives one kind of thing to the node that takes over from this one. */
    interface Transfer<T> {
        /** Waits for that node. Returns false if there is none, or it has not taken the thing. */
        boolean send(T thing);
    }

    static Cluster alone(String node, InstantSource clock) {
        return new SingleHost(node, clock);
    }

    /** The secret is the same on every node, and known to nobody else. */
    static Cluster overRedis(String node, String redisUrl, String secret, InstantSource clock) throws IOException {
        return new MultiNodeCluster(node, redisUrl, new NodeSigner(secret), clock);
    }

    /** Makes this host known to the others, once it can answer them. */
    void join(Supplier<Status> status);

    /** Tells the others this host's status ahead of the regular time, which may take a round trip. */
    void announceNow();

    /**
     * Shares something that can be written as JSON. The supplier returned gives every node's, this one's first and
     * current, and does not block.
     */
    <T> Supplier<List<T>> share(String name, Class<T> type, Supplier<T> own);

    /**
     * Runs the task as soon as every other node has this plugin API or a later one: in this call if so, and else on a
     * thread of its own. Call it once, before {@link #join}.
     */
    void onceAllNodesHave(String pluginApi, IORunnable task) throws IOException;

    Signals signals();

    /** Whether another node takes new players, and so can take over from this one. */
    boolean hasSuccessor();

    /**
     * Lets nodes hand each other things that can be written as JSON. It must be called before the web server starts.
     *
     * @param adopt takes in one that another node sends here
     */
    <T> Transfer<T> transfer(String name, Class<T> type, Consumer<T> adopt);

    /** Whether this is another node's ID, and it has not been heard from for a while. */
    boolean isSilent(String node);

    /**
     * For the web server, once.
     *
     * @param callers says who is behind a request that is to be answered elsewhere
     * @param waitingGameTypes those of which a public match on this host waits for players
     */
    RequestRouter router(Function<Context, ForwardedCaller> callers, Supplier<Set<String>> waitingGameTypes);

    /** Answers no more requests that involve other nodes. Call it before the web server stops. */
    void stopRouting();

    @Override
    void close();
}
