package cabinet.server.routes;

import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.moderation.Erasures;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Erases a player, on every node. */
public record ErasureRoutes(Erasures erasures, RequestAudit audit, RequestRouter router) implements Routes {
    /** The player is a name or an identity. It comes in the body, since the audit log keeps the path. */
    private record ErasureBody(@Nullable String player) {}

    private record Erased(int matches) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/admin/erasures", router.mayWait(this::erase));
    }

    private void erase(Context request) throws IOException {
        String player = RequestBodies.json(request, ErasureBody.class).player;
        if (player == null || player.isBlank()) throw Problem.badRequest("\"player\" must be a name or an identity");

        // Each node has running matches and a spool of its own.
        var answers = router.askEveryNode(request, Erased.class, new Erased(erasures.erase(player)));
        if (!answers.complete()) {
            throw new Problem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "a node did not answer, and its running matches may still have the name; erase again");
        }
        int erased = answers.all().stream().mapToInt(Erased::matches).sum();
        audit.record(request, "Erased a player from " + erased + (erased == 1 ? " match" : " matches"));
        request.json(new Erased(erased));
    }
}
