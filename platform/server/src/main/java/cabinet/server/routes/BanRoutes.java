package cabinet.server.routes;

import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.history.History;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.moderation.Ban;
import cabinet.server.moderation.BanTarget;
import cabinet.server.moderation.Bans;
import cabinet.server.moderation.SeatSummary;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.jspecify.annotations.Nullable;

/** Lists, makes and lifts bans, and says beforehand whom one would hit. */
public record BanRoutes(Bans bans, History history, RequestAudit audit, RequestRouter router) implements Routes {
    private static final int MAX_TEXT_CHARS = 200;

    private record BanBody(
            @Nullable String name,
            @Nullable String identity,
            @Nullable String address,
            @Nullable String reason,
            @Nullable Integer minutes) {}

    private record BanReach(@Nullable String name, List<SeatSummary> seats) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get(
                "/api/admin/bans",
                request -> request.json(bans.all().stream().map(this::named).toList()));
        routes.get("/api/admin/bans/reach", router.mayWait(this::reach));
        routes.post("/api/admin/bans", this::ban);
        routes.delete("/api/admin/bans/{id}", this::lift);
    }

    private void reach(Context request) throws IOException {
        BanTarget target = BanTarget.parse(request.queryParam("identity"), request.queryParam("address"));
        String name = Optional.ofNullable(target.identity())
                .flatMap(history::lastNameOf)
                .orElse(null);
        BanReach here = new BanReach(name, bans.reach(target).toList());
        List<BanReach> everywhere =
                router.askEveryNode(request, BanReach.class, here).all();
        request.json(new BanReach(
                name, everywhere.stream().flatMap(reach -> reach.seats.stream()).toList()));
    }

    private void ban(Context request) {
        BanBody body = RequestBodies.json(request, BanBody.class);
        BanTarget target = BanTarget.parse(body.identity, body.address);
        String reason = line("reason", body.reason).orElse("");
        if (body.minutes != null && body.minutes < 1) {
            throw Problem.badRequest("\"minutes\" must be at least 1, or null for a ban without end");
        }
        String name = line("name", body.name).orElse(null);
        Ban ban = named(bans.add(target, name, reason, body.minutes == null ? null : Duration.ofMinutes(body.minutes)));
        String length = body.minutes == null
                ? ""
                : " for "
                        + DurationFormatUtils.formatDurationWords(
                                Duration.ofMinutes(body.minutes).toMillis(), true, true);
        audit.record(request, "Banned " + whom(ban) + length, subjectOf(ban));
        request.status(HttpStatus.CREATED).json(ban);
    }

    private void lift(Context request) {
        String id = request.pathParam("id");
        Optional<Ban> ban = bans.all().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .map(this::named);
        if (!bans.lift(id)) throw Problem.notFound("there is no such ban");
        ban.ifPresent(lifted -> audit.record(request, "Lifted the ban of " + whom(lifted), subjectOf(lifted)));
        request.status(HttpStatus.NO_CONTENT);
    }

    /** A ban that was given no name goes by the one that its identity last played under. */
    private Ban named(Ban ban) {
        if (ban.name() != null || ban.identity() == null) return ban;
        return ban.named(history.lastNameOf(ban.identity()).orElse(null));
    }

    private static String whom(Ban ban) {
        String address = "everyone at " + ban.address();
        if (ban.identity() == null) return address;
        return ban.address() == null ? "a player" : "a player and " + address;
    }

    private static AuditLog.Subject subjectOf(Ban ban) {
        return new AuditLog.Subject(ban.name(), ban.identity(), null);
    }

    private static Optional<String> line(String field, @Nullable String text) {
        if (text == null || text.isBlank()) return Optional.empty();
        String line = text.strip().replaceAll("\\p{Cc}+", " ");
        if (line.length() > MAX_TEXT_CHARS) {
            throw Problem.badRequest("\"" + field + "\" is over " + MAX_TEXT_CHARS + " characters");
        }
        return Optional.of(line);
    }
}
