package cabinet.server.cluster;

import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Routes;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Lets any node answer for the whole arcade. A route says how this node answers, and the router decides which node
 * does: it may repeat the request on another, where the same route runs. Its own routes must be added before all
 * others.
 */
public interface RequestRouter extends Routes {
    /**
     * What the nodes answered, this one first.
     *
     * @param complete false if a node failed to answer
     */
    record Answers<T>(List<T> all, boolean complete) {}

    /** Something on one node, followed for the listeners on this one. */
    interface LiveView extends LiveFeeds.Topic {
        /** Whether any node has it. Unlike reading, this may wait for the others. */
        boolean exists();
    }

    /** How this node answers a join. */
    interface Seating {
        /** Answers with a seat or throws a refusal. Returns false only if it takes a new match and the permit is used. */
        boolean seat(Permit permit);
    }

    /** Seating that any node can do for this one. It waits for that node, and throws this one's refusal if none will. */
    interface Errand<T, R> {
        R runWhereFilling(String gameType, T task);

        R runOnLeastLoaded(T task);
    }

    /**
     * It must be called before the web server starts.
     *
     * @param here does the task on this node; empty only if that takes a new public match and the permit is used
     */
    <T, R> Errand<T, R> errand(String name, Class<T> task, Class<R> answer, BiFunction<T, Permit, Optional<R>> here);

    /** Wraps a route that calls one of the methods which take its request, since they wait for other nodes. */
    Handler mayWait(Handler route);

    /** Answers on the node that has what is asked for: where the handler does not throw {@link NotOnThisNode}. */
    void answerWhereFound(Context request, Handler here) throws Exception;

    /** A whole route that is {@linkplain #answerWhereFound answered where found}. */
    default Handler whereFound(Handler here) {
        return mayWait(request -> answerWhereFound(request, here));
    }

    /** Answers where found or else, on this node alone, from what is stored. */
    default void answerWhereFound(Context request, Handler here, Handler fromStore) throws Exception {
        try {
            answerWhereFound(request, here);
        } catch (NotOnThisNode nowhere) {
            fromStore.handle(request);
        }
    }

    default Handler whereFound(Handler here, Handler fromStore) {
        return mayWait(request -> answerWhereFound(request, here, fromStore));
    }

    /** Answers on the least loaded node, or on this one if that will not. */
    void answerOnLeastLoaded(Context request, Handler here) throws Exception;

    /** Answers on one node for as long as the nodes are the same, whichever is asked; or on this one if that will not. */
    void answerOnNodeFor(String topic, Context request, Handler here) throws Exception;

    /** Answers on the node where this game type's public match is filling. */
    void answerWhereFilling(Context request, String gameType, Seating here);

    /** Adds to this node's answer those that the same route gives on the others. On those, it adds nothing. */
    <T> Answers<T> askEveryNode(Context request, Class<T> type, T own) throws IOException;

    /**
     * Follows something for a WebSocket's handshake, which may wait without {@link #mayWait}.
     *
     * @param path where a node that has it answers GET with it
     * @param here reads it, if this node has it
     */
    LiveView follow(Context handshake, String path, Supplier<Optional<?>> here);
}
