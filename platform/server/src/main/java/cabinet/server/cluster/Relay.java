package cabinet.server.cluster;

import cabinet.server.http.Callers;
import cabinet.server.http.NotHere;
import cabinet.server.http.Problem;
import cabinet.server.http.Relayed;
import cabinet.server.http.ReplyBody;
import cabinet.server.json.Json;
import cabinet.server.storage.Database;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets any node answer for the whole arcade. Nobody keeps a directory of rooms, tickets or matches: a node that does
 * not have what is asked for asks the others, so there is nothing to rebuild and nothing to go stale.
 */
public final class Relay implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);
    private static final int THREADS = 32;
    private static final int MAX_WAITING = 4096;
    private static final List<String> REPLY_HEADERS = List.of("Content-Type", "Cache-Control", "Content-Disposition");

    private final Membership nodes;
    private final SignedRequests signedRequests;
    private final Callers callers;
    private final Function<Context, Optional<Relayed.Admin>> admins;
    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            1,
            TimeUnit.MINUTES,
            new ArrayBlockingQueue<>(MAX_WAITING),
            task -> new Thread(task, "relay"));
    private @Nullable HttpClient http;

    public Relay(
            Membership nodes,
            SignedRequests signedRequests,
            Callers callers,
            Function<Context, Optional<Relayed.Admin>> admins) {
        this.nodes = nodes;
        this.signedRequests = signedRequests;
        this.callers = callers;
        this.admins = admins;
        threads.allowCoreThreadTimeOut(true);
    }

    /** A route for something that lives on one node: if it throws {@link NotHere}, the others are asked. */
    public Handler anywhere(Handler local) {
        return waiting(request -> hereOrElsewhere(request, local));
    }

    /** The same for a handler that is already {@link #waiting}. Throws {@link NotHere} if no node has it. */
    public void hereOrElsewhere(Context request, Handler local) throws Exception {
        try {
            local.handle(request);
        } catch (RuntimeException notHere) {
            // While the database is away, a result is still in the spool of the node that played the match.
            if (!(notHere instanceof NotHere || Database.isAwayIn(notHere))) throw notHere;
            if (Relayed.of(request).isPresent()) request.status(HttpStatus.MISDIRECTED_REQUEST);
            else if (nodes.others().isEmpty()) throw notHere;
            else answerWith(askAll(nodeRequest(request, "")).join().orElseThrow(() -> notHere), request);
        }
    }

    /**
     * A route that may wait for other nodes. It then leaves the web server's threads, or two busy nodes could each
     * use them all waiting for the other.
     */
    public Handler waiting(Handler handler) {
        return request -> {
            if (Relayed.of(request).isPresent() || nodes.others().isEmpty()) {
                handler.handle(request);
                return;
            }
            request.future(() -> {
                CompletableFuture<Void> done = new CompletableFuture<>();
                try {
                    threads.execute(() -> run(handler, request, done));
                } catch (RejectedExecutionException e) {
                    done.completeExceptionally(unavailable("the server is too busy; try again shortly"));
                }
                return done;
            });
        };
    }

    /** The caller's request, for passing on with a note. */
    public NodeRequest nodeRequest(Context request, String note) {
        return NodeRequest.passingOn(request, vouchFor(request, note));
    }

    public Relayed vouchFor(Context request, String note) {
        return new Relayed(
                callers.address(request),
                callers.base(request),
                admins.apply(request).orElse(null),
                note);
    }

    /** One node's answer; empty if it cannot be reached. */
    public CompletableFuture<Optional<HttpResponse<byte[]>>> ask(Node node, NodeRequest nodeRequest) {
        return http().sendAsync(
                        signedRequests
                                .address(node, nodeRequest)
                                .timeout(TIMEOUT)
                                .build(),
                        HttpResponse.BodyHandlers.ofByteArray())
                .handle((answer, failure) -> Optional.ofNullable(answer));
    }

    /** The answer of the node that has it; empty if all say they do not. Fails with a 503 if one cannot be asked. */
    public CompletableFuture<Optional<HttpResponse<byte[]>>> askAll(NodeRequest nodeRequest) {
        CompletableFuture<Optional<HttpResponse<byte[]>>> first = new CompletableFuture<>();
        List<CompletableFuture<Boolean>> reached = new ArrayList<>();
        for (Node node : nodes.others()) {
            reached.add(ask(node, nodeRequest).thenApply(answer -> {
                if (answer.filter(reply -> !isMisdirected(reply)).isPresent()) first.complete(answer);
                return answer.isPresent();
            }));
        }
        var unused = CompletableFuture.allOf(reached.toArray(CompletableFuture<?>[]::new))
                .thenRun(() -> {
                    if (reached.stream().allMatch(CompletableFuture::join)) first.complete(Optional.empty());
                    else
                        first.completeExceptionally(
                                unavailable("a node that may have this cannot be reached; try again shortly"));
                });
        return first;
    }

    /**
     * Puts the caller's request to each of the other nodes, unless it came from one. A node that does not answer with
     * success gives an empty entry. Only for a handler that is {@link #waiting}.
     */
    public List<Optional<JsonNode>> askEach(Context request) throws IOException {
        if (Relayed.of(request).isPresent() || nodes.others().isEmpty()) return List.of();
        NodeRequest nodeRequest = nodeRequest(request, "").withGetForHead();
        List<Optional<JsonNode>> answers = new ArrayList<>();
        for (var asked :
                nodes.others().stream().map(node -> ask(node, nodeRequest)).toList()) {
            Optional<HttpResponse<byte[]>> answer = asked.join().filter(reply -> reply.statusCode() < 300);
            answers.add(
                    answer.isEmpty()
                            ? Optional.empty()
                            : Optional.of(Json.MAPPER.readTree(answer.get().body())));
        }
        return answers;
    }

    /** Has a less loaded node answer instead, if there is one that will. Only for a handler that is {@link #waiting}. */
    public boolean passToLeastLoaded(Context request) {
        if (Relayed.of(request).isPresent()) return false;
        nodes.tellNow();
        Optional<Node> other =
                nodes.leastLoaded(Set.of()).filter(node -> !node.id().equals(nodes.id()));
        if (other.isEmpty()) return false;
        Optional<HttpResponse<byte[]>> answer =
                ask(other.get(), nodeRequest(request, "")).join().filter(Relay::isForTheCaller);
        answer.ifPresent(reply -> answerWith(reply, request));
        return answer.isPresent();
    }

    /** False for an answer that speaks only of the node that gave it, so that another node may do better. */
    public static boolean isForTheCaller(HttpResponse<?> answer) {
        int status = answer.statusCode();
        return status < 500 && status != HttpStatus.NOT_FOUND.getCode() && status != HttpStatus.UNAUTHORIZED.getCode();
    }

    public static boolean isMisdirected(HttpResponse<?> answer) {
        return answer.statusCode() == HttpStatus.MISDIRECTED_REQUEST.getCode();
    }

    public static void answerWith(HttpResponse<byte[]> answer, Context request) {
        for (String name : REPLY_HEADERS)
            answer.headers().firstValue(name).ifPresent(value -> request.header(name, value));
        ReplyBody body = request.method().equals(HandlerType.HEAD)
                ? ReplyBody.omitted(
                        answer.headers().firstValueAsLong("Content-Length").orElse(ReplyBody.UNKNOWN))
                : ReplyBody.of(answer.body());
        body.attachTo(request.status(answer.statusCode()));
    }

    @Override
    public void close() {
        threads.shutdown();
    }

    /** Made on first use: it takes a good part of a second, and a single host never needs it. */
    private synchronized HttpClient http() {
        if (http == null)
            http = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .connectTimeout(TIMEOUT)
                    .build();
        return http;
    }

    private static void run(Handler handler, Context request, CompletableFuture<Void> done) {
        try {
            handler.handle(request);
            done.complete(null);
        } catch (Exception | Error e) {
            done.completeExceptionally(e);
        }
    }

    private static Problem unavailable(String detail) {
        return new Problem(HttpStatus.SERVICE_UNAVAILABLE, detail);
    }
}
