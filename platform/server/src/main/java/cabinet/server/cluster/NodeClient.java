package cabinet.server.cluster;

import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Problem;
import cabinet.server.identity.Subnet;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends signed requests to other nodes, and has the threads that wait for their answers. */
final class NodeClient implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int THREADS = 32;
    private static final int MAX_WAITING = 4096;

    private final Membership membership;
    private final SignedRequests signedRequests;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(MAX_WAITING),
            task -> new Thread(task, "node-requests"));
    private @Nullable HttpClient http;

    NodeClient(Membership membership, SignedRequests signedRequests) {
        this.membership = membership;
        this.signedRequests = signedRequests;
        threads.allowCoreThreadTimeOut(true);
    }

    /**
     * Runs a route away from the web server's threads, or two busy nodes could each use them all waiting for the other.
     */
    CompletableFuture<Void> runWaiting(Handler route, Context request) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        try {
            threads.execute(() -> {
                try {
                    route.handle(request);
                    done.complete(null);
                } catch (Exception | Error e) {
                    done.completeExceptionally(e);
                }
            });
        } catch (RejectedExecutionException e) {
            done.completeExceptionally(unavailable(
                    "the server is " + (threads.isShutdown() ? "shutting down" : "too busy") + "; try again shortly"));
        }
        return done;
    }

    /** One node's answer; empty if it cannot be reached. */
    CompletableFuture<Optional<NodeReply>> ask(Node node, NodeRequest request) {
        return http().sendAsync(
                        signedRequests.sign(node, request).timeout(TIMEOUT).build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .handle((response, failure) -> Optional.ofNullable(response).map(NodeReply::new));
    }

    /** The answer of the node that has it; empty if all say they do not. Fails with a 503 if one cannot be asked. */
    CompletableFuture<Optional<NodeReply>> find(NodeRequest request) {
        CompletableFuture<Optional<NodeReply>> first = new CompletableFuture<>();
        List<CompletableFuture<Boolean>> reached = new ArrayList<>();
        for (Node node : membership.others()) {
            reached.add(ask(node, request).thenApply(answer -> {
                if (answer.filter(reply -> !reply.isNotThere()).isPresent()) first.complete(answer);
                return answer.isPresent();
            }));
        }
        var unused = CompletableFuture.allOf(reached.toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> {
                    if (reached.stream().allMatch(CompletableFuture::join)) {
                        first.complete(Optional.empty());
                    } else {
                        first.completeExceptionally(
                                unavailable("a node that may have this cannot be reached; try again shortly"));
                    }
                });
        return first;
    }

    /** Refuses further routes, and gives those that run a moment to answer while the web server is still there. */
    @Override
    public void close() {
        if (threads.isShutdown()) return;
        threads.shutdown();
        try {
            threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Made on first use, since it takes a good part of a second. */
    private synchronized HttpClient http() {
        if (http == null) {
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(TIMEOUT)
                    .build();
        }
        return http;
    }

    private static Problem unavailable(String detail) {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, detail);
    }

    /** Waits for the answer to a request of this node's own making. */
    Optional<NodeReply> post(Node node, String path, String json, PermitId permit) {
        // A literal: an address that has a name is written to JSON by that name, and cannot be read back.
        ForwardedCaller self = new ForwardedCaller(Subnet.literal("127.0.0.1").orElseThrow(), node.url(), null);
        return ask(node, NodeRequest.of("POST", path, json, new Forwarding(self, permit)))
                .join();
    }
}
