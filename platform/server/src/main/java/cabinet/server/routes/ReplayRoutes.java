package cabinet.server.routes;

import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Download;
import cabinet.server.http.Problem;
import cabinet.server.http.ReplyBody;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.replay.ReplayCopies;
import cabinet.server.replay.ReplayRetention;
import cabinet.server.replay.Replays;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;

/** Serves a replay to whoever may see its result, and to admins also while it is being recorded. */
public final class ReplayRoutes implements Routes {
    private static final long SMALLEST_CAP_BYTES = 1_000_000;
    private static final int LONGEST_CAP_DAYS = 36_500;

    private final Replays replays;
    private final ResultRoutes results;
    private final RequestAudit audit;
    private final RequestRouter router;
    private final ReplayCopies copies;

    public ReplayRoutes(Replays replays, ResultRoutes results, RequestAudit audit, RequestRouter router) {
        this.router = router;
        this.replays = replays;
        this.results = results;
        this.audit = audit;
        this.copies = new ReplayCopies(replays::copy);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/matches/{matchId}/replay",
                request -> send(results.ended(request).matchId(), request));
        // One that is being recorded is only on the node that plays the match.
        routes.get(
                "/api/admin/history/{matchId}/replay",
                router.whereFound(request -> send(request.pathParam("matchId"), request)));
        routes.get("/api/admin/replays", request -> request.json(replays.usage()));
        routes.put("/api/admin/replays/retention", this::retain);
    }

    private void send(String matchId, Context request) throws IOException {
        if (!matchId.matches("\\w[\\w-]{0,35}") || !replays.has(matchId)) {
            throw new NotOnThisNode(
                    "this match has no replay; it was deleted or damaged, or the disk was too full to record it");
        }
        if (request.method().equals(HandlerType.HEAD)) {
            answer(matchId, ReplyBody.omitted(ReplyBody.UNKNOWN), request);
            return;
        }
        try {
            CompletableFuture<ReplayCopies.Copy> copy = copies.of(matchId);
            ReplyBody.closeAfter(request, () -> {
                var unused = copy.thenAccept(ReplayCopies.Copy::close);
            });
            request.future(() ->
                    copy.thenAccept(made -> answer(matchId, new ReplyBody(made.length(), made::open), request)));
        } catch (RejectedExecutionException e) {
            request.header("Retry-After", "2");
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE, "too many replays are being asked for; try again shortly");
        }
    }

    private static void answer(String matchId, ReplyBody replay, Context request) {
        Download.describe(request, matchId + ".replay", "application/octet-stream");
        replay.attachTo(request);
    }

    private void retain(Context request) {
        ReplayRetention caps = RequestBodies.json(request, ReplayRetention.class);
        if (caps.maxDays() != null && (caps.maxDays() < 1 || caps.maxDays() > LONGEST_CAP_DAYS)) {
            throw Problem.badRequest("\"maxDays\" must be from 1 to " + LONGEST_CAP_DAYS + ", or null for no cap");
        }
        if (caps.maxBytes() != null && caps.maxBytes() < SMALLEST_CAP_BYTES) {
            throw Problem.badRequest("\"maxBytes\" must be at least " + SMALLEST_CAP_BYTES + ", or null for no cap");
        }
        replays.retain(caps);
        audit.record(
                request,
                "Capped replays at %s days and %s bytes"
                        .formatted(Objects.toString(caps.maxDays(), "any"), Objects.toString(caps.maxBytes(), "any")));
        request.json(replays.usage());
    }
}
