package cabinet.server.routes;

import cabinet.engine.match.Inspection;
import cabinet.script.SourceMap;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.match.Fault;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchReport;
import cabinet.server.match.Matches;
import cabinet.server.profile.Profiles;
import cabinet.server.registry.GameFiles;
import cabinet.server.storage.JarResources;
import cabinet.wire.Outcome;
import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The page of {@code cabinet dev}, and what it asks of the host. No other command adds these routes. */
public final class DevRoutes implements Routes {
    private static final int ANSWER_SECONDS = 1;

    private record MatchDetails(
            @Nullable Inspection inspection, @Nullable String fault, List<?> log) {}

    /** What the guest with this secret is to begin with. */
    private record Arranged(String secret, String gameType, Map<String, JsonNode> saved) {}

    private final Supplier<?> build;
    private final Function<String, List<?>> logs;
    private final Matches matches;
    private final GameFiles files;
    private final Profiles profiles;
    private final PageRoutes pages = new PageRoutes(new JarResources(), AllowedOrigins.NONE);

    /** The host forgets a match that crashes before the page has asked why. */
    private final Cache<String, @Nullable LiveMatch> inspected =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(2)).build();

    /** The supplier says how the last saves have fared, and the function what a match has logged. */
    public DevRoutes(
            Supplier<?> build, Function<String, List<?>> logs, Matches matches, GameFiles files, Profiles profiles) {
        this.profiles = profiles;
        this.logs = logs;
        this.files = files;
        this.build = build;
        this.matches = matches;
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/dev/build", request -> request.json(build.get()));
        routes.get("/dev/matches/{id}", request -> request.json(details(match(request))));
        routes.post("/dev/matches/{id}/source-place", request -> {
            SourceMap.Place thrownAt = RequestBodies.json(request, SourceMap.Place.class);
            request.json(files.sourceOf(match(request).gameVersion().hash(), thrownAt)
                    .orElse(thrownAt));
        });
        routes.post("/dev/matches/{id}/pause", request -> match(request).pause(true));
        routes.post("/dev/matches/{id}/resume", request -> match(request).pause(false));
        routes.post("/dev/matches/{id}/step", request -> match(request).step());
        routes.post("/dev/matches/{id}/stop", request -> match(request).stop(Outcome.STOPPED));
        routes.post("/dev/saved", request -> {
            Arranged arranged = RequestBodies.json(request, Arranged.class);
            String player = GuestIdentities.of(arranged.secret)
                    .orElseThrow(() -> Problem.badRequest("a secret is 32 hex digits"));
            profiles.correctSaved(player, arranged.gameType, arranged.saved, List.of());
        });
        routes.get("/dev/{file}", request -> pages.serve("web/dev/" + request.pathParam("file"), request));
        routes.get("/dev", request -> {
            if (request.path().endsWith("/")) pages.serve("web/dev/index.html", request);
            else request.redirect("dev/");
        });
    }

    private LiveMatch match(Context request) {
        LiveMatch match =
                inspected.get(request.pathParam("id"), id -> matches.find(id).orElse(null));
        if (match == null) throw Problem.notFound("there is no such match");
        return match;
    }

    private MatchDetails details(LiveMatch match) {
        Inspection inspection = match.ask(Inspection::of)
                .completeOnTimeout(null, ANSWER_SECONDS, TimeUnit.SECONDS)
                .exceptionally(gone -> null)
                .join();
        return new MatchDetails(
                inspection,
                match.report()
                        .map(MatchReport::ending)
                        .map(MatchReport.Ending::fault)
                        .map(Fault::stackTrace)
                        .orElse(null),
                logs.apply(match.matchId()));
    }
}
