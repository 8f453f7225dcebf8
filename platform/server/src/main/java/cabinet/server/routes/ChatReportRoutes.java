package cabinet.server.routes;

import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.moderation.ChatReports;
import cabinet.server.seat.Seat;
import cabinet.server.seat.Tickets;
import cabinet.wire.Ticket;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Takes players' reports of chat, and shows them to admins. */
public final class ChatReportRoutes implements Routes {
    private record ReportBody(
            @Nullable String ticket, @Nullable Integer line) {}

    private final ChatReports reports;
    private final Tickets tickets;
    private final RequestAudit audit;
    private final RequestRouter router;
    private final CallerLimit limit;

    public ChatReportRoutes(
            ChatReports reports, Tickets tickets, RequestAudit audit, RequestRouter router, LongSupplier nanos) {
        this.reports = reports;
        this.tickets = tickets;
        this.audit = audit;
        this.router = router;
        this.limit = new CallerLimit("reports", 20, Duration.ofMinutes(1), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/chat-reports", router.whereFound(this::report));
        routes.get("/api/admin/chat-reports", request -> request.json(reports.newest()));
        routes.delete("/api/admin/chat-reports/{id}", this::dismiss);
    }

    private void report(Context request) {
        ReportBody body = RequestBodies.json(request, ReportBody.class);
        Ticket ticket = Optional.ofNullable(body.ticket)
                .flatMap(Ticket::parse)
                .orElseThrow(() -> Problem.badRequest("\"ticket\" must be 32 hex digits"));
        if (body.line == null) throw Problem.badRequest("\"line\" is missing");
        Seat seat = tickets.seat(ticket)
                .orElseThrow(
                        () -> new NotOnThisNode("no seat has this ticket; a line can be reported only from its match"));
        limit.spend(seat.guest().network());
        reports.file(seat, body.line);
        request.status(HttpStatus.NO_CONTENT);
    }

    private void dismiss(Context request) {
        if (!reports.dismiss(request.pathParam("id"))) throw Problem.notFound("there is no such report");
        audit.record(request, "Dismissed a report of chat");
        request.status(HttpStatus.NO_CONTENT);
    }
}
