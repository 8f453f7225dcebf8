package cabinet.server.routes;

import cabinet.server.history.HistoryFilter;
import cabinet.server.history.MatchSummary;
import cabinet.server.http.Download;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.profile.Profiles;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A player's own profile, which they may export, and the public one of each account. */
public final class ProfileRoutes implements Routes {
    private final Profiles profiles;
    private final GuestReader guests;
    private final CallerLimit exports;

    public ProfileRoutes(Profiles profiles, GuestReader guests, LongSupplier nanos) {
        this.profiles = profiles;
        this.guests = guests;
        this.exports = new CallerLimit("exports", 20, Duration.ofSeconds(30), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/me",
                request -> request.header("Cache-Control", "private, no-cache")
                        .json(profiles.of(guests.requireIdentity(request))));
        routes.get("/api/me/export", this::export);
        routes.get("/api/profile", request -> request.json(profiles.of(account(request))));
        routes.get(
                "/api/profile/matches",
                request -> request.json(MatchSummary.list(
                        profiles.history(),
                        HistoryFilter.ofPlayer(account(request), null),
                        match -> match.hasResult() && match.room() == null,
                        request::queryParam)));
    }

    private void export(Context request) throws IOException {
        String player = guests.requireIdentity(request);
        exports.spend(guests.network(request));
        Download.describe(
                request.json(profiles.export(player, guests.caller(request).digest())),
                "cabinet-player.json",
                "application/json");
    }

    /** The name is in the query, since it may have a slash or be a dot. */
    private String account(Context request) {
        String name = request.queryParam("name");
        if (name == null) throw Problem.badRequest("\"name\" is missing");
        return profiles.players()
                .accountNamed(name)
                .orElseThrow(() -> Problem.notFound("no account has this name"))
                .id();
    }
}
