package cabinet.server.routes;

import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Routes;
import cabinet.server.matchmaking.Group;
import cabinet.server.matchmaking.RankedPlay;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;

/** The queue for ranked play. Each game type has one, on one node. */
public record RankedRoutes(RankedPlay ranked, Group.Seating seating, GuestReader guests, RequestRouter router)
        implements Routes {
    private static final String QUEUE = "/api/game-types/{id}/queue";

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post(QUEUE, guests.admitting(atTheQueue(this::ask)));
        routes.delete(QUEUE, atTheQueue(request -> {
            ranked.leave(request.pathParam("id"), guests.requireIdentity(request));
            request.status(HttpStatus.NO_CONTENT);
        }));
    }

    private void ask(Context request) {
        RankedPlay.Wait wait = ranked.ask(
                request.pathParam("id"),
                guests.requireIdentity(request),
                guests.joinRequest(request).withoutTeam(),
                seating);
        request.status(wait.ticket() == null ? HttpStatus.ACCEPTED : HttpStatus.OK)
                .json(wait);
    }

    private Handler atTheQueue(Handler here) {
        return router.mayWait(request -> router.answerOnNodeFor("queue " + request.pathParam("id"), request, here));
    }
}
