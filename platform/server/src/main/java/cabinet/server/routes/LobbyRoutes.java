package cabinet.server.routes;

import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Routes;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.match.ReservedSeat;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.matchmaking.LobbyTables;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.matchmaking.SavedDataReader;
import cabinet.wire.JoinError;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** The public routes: the tables, quick play and watching. */
public record LobbyRoutes(
        LobbyTables tables,
        Matchmaker matchmaker,
        SavedDataReader savedData,
        Matches matches,

        GuestReader guests,
        AdmissionReplies admissions,
        LiveFeeds feeds,
        RequestRouter router)
        implements Routes {

    private record Live(List<LobbyTables.GameTypeRow> gameTypes, List<LobbyTables.MatchRow> matches) {}

    @Override
    public void addTo(RoutesConfig routes) {
        LiveFeeds.Topic live = () -> Optional.of(new Live(tables.gameTypes(), tables.matches()));

        routes.get("/api/game-types", request -> request.json(tables.gameTypes()));
        routes.get("/api/matches", request -> request.json(tables.matches()));
        routes.ws("/api/live", socket -> feeds.serve(socket, context -> live));
        routes.post("/api/game-types/{id}/join", guests.admitting(router.mayWait(this::quickPlay)));
        routes.post(
                "/api/matches/{matchId}/watch",
                guests.admitting(router.whereFound(request -> admissions.send(watch(request), request))));
    }

    private void quickPlay(Context request) {
        String gameType = matchmaker.gameVersion(request.pathParam("id")).gameType();
        JoinRequest join = guests.joinRequest(request).withoutTeam();
        router.answerWhereFilling(request, gameType, permit -> {
            Optional<ReservedSeat> seat =
                    matchmaker.quickPlay(gameType, List.of(savedData.forPublicPlay(gameType, join)), permit).stream()
                            .findFirst();
            seat.ifPresent(reserved -> admissions.send(reserved, request));
            return seat.isPresent();
        });
    }

    private ReservedSeat watch(Context request) {
        LiveMatch match = matches.find(request.pathParam("matchId"))
                .filter(found -> found.isPublic())
                .orElseThrow(() -> new NotOnThisNode("no such match is being played")
                        .with("userId", JoinError.UNKNOWN_MATCH.userId()));
        return matchmaker.watch(match, guests.unnamed(request));
    }
}
