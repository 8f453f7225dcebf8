package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.history.History;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.webhook.Deliveries;
import cabinet.server.webhook.WebhookTarget;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows admins which results the site has not taken, and sends them again. */
public record WebhookRoutes(@Nullable WebhookTarget target, Deliveries deliveries, History history, RequestAudit audit)
        implements Routes {
    private static final String WEBHOOKS = "/api/admin/webhooks";

    private record Status(@Nullable String receiver, int undelivered, List<Deliveries.Failure> failures) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                WEBHOOKS,
                request -> request.json(new Status(
                        target == null ? null : target.receiver(), deliveries.count(), deliveries.failures())));
        routes.post(WEBHOOKS + "/resend", this::resendFailed);
        routes.post(WEBHOOKS + "/{matchId}/resend", this::resend);
    }

    private void resendFailed(Context request) {
        requireTarget();
        audit.record(request, "Resent the results that the webhook had not taken: " + deliveries.resendFailed());
        request.status(HttpStatus.NO_CONTENT);
    }

    private void resend(Context request) {
        requireTarget();
        String matchId = history.findEnded(request.pathParam("matchId"))
                .orElseThrow(() -> Problem.notFound("no match with this ID has a result"))
                .matchId();
        deliveries.resend(matchId);
        audit.record(request, "Resent a result to the webhook", new AuditLog.Subject(null, null, matchId));
        request.status(HttpStatus.NO_CONTENT);
    }

    private void requireTarget() {
        if (target == null) throw RequestRefusal.conflict("this host has no webhook; start it with --webhook-url");
    }
}
