package cabinet.server.routes;

import cabinet.server.cluster.NotOnThisNode;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.history.History;
import cabinet.server.history.HistoryFilter;
import cabinet.server.history.MatchRecord;
import cabinet.server.history.MatchResult;
import cabinet.server.history.MatchSummary;
import cabinet.server.http.Routes;
import cabinet.server.identity.PlayerSearchTerms;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What players may see of the history: results, and their own matches. */
public record ResultRoutes(
        History history,
        GuestReader guests,
        Predicate<Context> hasAdminToken,
        PublicAddresses addresses,
        RequestRouter router)
        implements Routes {
    @Override
    public void addTo(RoutesConfig routes) {
        // A result that its players have just been shown may be only in the spool of their node.
        routes.get(
                "/api/matches/{matchId}/result",
                router.whereFound(request -> request.json(resultOf(ended(request), request))));
        routes.get("/api/me/matches", this::ownMatches);
    }

    /** The ended match that the path names. A private room's is as unknown to strangers as one that never was. */
    MatchRecord ended(Context request) {
        String caller = key(request);
        request.header("Cache-Control", "private, no-cache");
        return history.findEnded(request.pathParam("matchId"))
                .filter(match -> match.room() == null
                        || (caller != null && !match.playersWith(caller).isEmpty())
                        || hasAdminToken.test(request))
                .orElseThrow(() -> new NotOnThisNode(
                        "no match with this ID has ended, or it was in a private room that you did not play in"));
    }

    /** An ended match's result, for a caller who has been found entitled to it. */
    Optional<MatchResult> shownTo(Context request, String matchId) {
        return history.findEnded(matchId).map(match -> resultOf(match, request));
    }

    private MatchResult resultOf(MatchRecord match, Context request) {
        request.header("Cache-Control", "private, no-cache");
        return MatchResult.of(match, key(request), addresses.shareable(request));
    }

    private void ownMatches(Context request) {
        String caller = PlayerSearchTerms.ofIdentity(guests.requireIdentity(request));
        request.header("Cache-Control", "private, no-cache")
                .json(MatchSummary.list(
                        history, HistoryFilter.ofPlayer(caller, null), MatchRecord::hasResult, request::queryParam));
    }

    private @Nullable String key(Context request) {
        return guests.identity(request).map(PlayerSearchTerms::ofIdentity).orElse(null);
    }
}
