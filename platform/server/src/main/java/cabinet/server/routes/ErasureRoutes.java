package cabinet.server.routes;

import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.moderation.Erasures;
import cabinet.server.players.Accounts;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Erases a player on every node, at an admin's order or their own. */
public final class ErasureRoutes implements Routes {
    /** The player is a name or an identity. It comes in the body, since the audit log keeps the path. */
    private record ErasureBody(
            @Nullable String player, @Nullable String password) {}

    private record Erased(int matches) {}

    private final Erasures erasures;
    private final Accounts accounts;
    private final GuestReader guests;
    private final RequestAudit audit;
    private final RequestRouter router;
    private final CallerLimit ownErasures;

    public ErasureRoutes(
            Erasures erasures,
            Accounts accounts,
            GuestReader guests,
            RequestAudit audit,
            RequestRouter router,
            LongSupplier nanos) {
        this.erasures = erasures;
        this.accounts = accounts;
        this.guests = guests;
        this.audit = audit;
        this.router = router;
        this.ownErasures = new CallerLimit("erasures", 20, Duration.ofSeconds(30), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/admin/erasures", router.mayWait(this::erase));
        routes.post("/api/me/erasure", router.mayWait(this::eraseOwn));
    }

    private void erase(Context request) throws IOException {
        String player = RequestBodies.json(request, ErasureBody.class).player;
        if (player == null || player.isBlank()) throw Problem.badRequest("\"player\" must be a name or an identity");
        int erased = withOtherNodes(request, erasures.erase(player));
        if (isFirstNode(request)) erasures.finish(player);
        audit.record(request, "Erased a player from " + erased + (erased == 1 ? " match" : " matches"));
        request.json(new Erased(erased));
    }

    private void eraseOwn(Context request) throws IOException {
        String player = guests.requireIdentity(request);
        if (isFirstNode(request)) {
            ownErasures.spend(guests.network(request));
            accounts.confirm(player, RequestBodies.json(request, ErasureBody.class).password, guests.caller(request));
        }
        int erased = withOtherNodes(request, erasures.eraseOwn(player));
        if (isFirstNode(request)) erasures.finish(player);
        request.json(new Erased(erased));
    }

    /** Each node has running matches and a spool of its own. */
    private int withOtherNodes(Context request, int here) throws IOException {
        var answers = router.askEveryNode(request, Erased.class, new Erased(here));
        if (!answers.complete()) {
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "a node did not answer, and its running matches may still have the name; erase again");
        }
        return answers.all().stream().mapToInt(Erased::matches).sum();
    }

    private static boolean isFirstNode(Context request) {
        return ForwardedCaller.of(request).isEmpty();
    }
}
