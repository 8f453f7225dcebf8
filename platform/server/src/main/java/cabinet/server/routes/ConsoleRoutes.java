package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.json.Json;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.moderation.SeatSummary;
import cabinet.server.monitoring.Metrics;
import cabinet.server.monitoring.NodeStats;
import cabinet.server.resume.Sleepers;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Seat;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The live figures, and stopping a match or removing a player from one. */
public record ConsoleRoutes(
        Supplier<NodeStats> stats,
        Matches matches,
        Sleepers sleepers,
        GuestReader guests,
        RequestAudit audit,
        RequestRouter router)
        implements Routes {
    private static final String MATCH = "/api/admin/matches/{matchId}";

    /** Each node's figures as it wrote them, since it may be of another release. */
    private record Console(List<JsonNode> nodes) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/admin/console", router.mayWait(this::everyNode));
        routes.get(
                "/metrics",
                request -> request.contentType("text/plain; version=0.0.4; charset=utf-8")
                        .result(Metrics.of(stats.get(), matches.tickTimes().read())));
        routes.get(MATCH + "/seats", router.whereFound(this::seats));
        routes.post(MATCH + "/stop", router.whereFound(this::stop, this::stopSleeper));
        routes.delete(MATCH + "/seats/{userId}", router.whereFound(this::kick));
    }

    private void everyNode(Context request) throws IOException {
        Console here = new Console(List.of(Json.MAPPER.<JsonNode>valueToTree(stats.get())));
        request.json(new Console(router.askEveryNode(request, Console.class, here).all().stream()
                .flatMap(console -> console.nodes.stream())
                // The same order whichever node is asked.
                .sorted(Comparator.comparing(node -> node.path("node").asText()))
                .toList()));
    }

    private void seats(Context request) {
        LiveMatch match = match(request);
        request.json(match.seats().seats().stream()
                .map(seat -> SeatSummary.of(seat, match))
                .toList());
    }

    private void stop(Context request) {
        LiveMatch match = match(request);
        match.stop(Outcome.STOPPED);
        audit.record(
                request,
                "Stopped a match of " + match.gameVersion().info().schema().name(),
                new AuditLog.Subject(null, null, match.matchId()));
        request.status(HttpStatus.NO_CONTENT);
    }

    /** It is woken for that, so that its record has the standings. */
    private void stopSleeper(Context request) throws IOException {
        sleepers.wake(request.pathParam("matchId"), guests.unnamed(request), match -> true);
        stop(request);
    }

    private void kick(Context request) {
        LiveMatch match = match(request);
        Seat seat = match.seats().seats().stream()
                .filter(each ->
                        !each.isSpectator() && request.pathParam("userId").equals("" + each.userId()))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("no player of this match has this user ID"));
        match.seats().free(seat, Departure.KICKED);
        audit.record(
                request,
                "Kicked a player from " + match.gameVersion().info().schema().name(),
                new AuditLog.Subject(seat.guest().name(), seat.guest().identity(), match.matchId()));
        request.status(HttpStatus.NO_CONTENT);
    }

    private LiveMatch match(Context request) {
        return matches.find(request.pathParam("matchId"))
                .orElseThrow(() -> new NotOnThisNode("no such match is being played"));
    }
}
