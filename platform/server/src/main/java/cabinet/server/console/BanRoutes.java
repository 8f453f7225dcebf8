package cabinet.server.console;

import cabinet.server.admin.Audit;
import cabinet.server.http.Json;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.http.Subnet;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.net.Inet6Address;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, makes and lifts bans. */
public record BanRoutes(Bans bans, Audit audit) implements Routes {
    private static final int MAX_REASON_CHARS = 200;

    private record Order(
            @Nullable String identity,
            @Nullable String address,
            @Nullable String reason,
            @Nullable Integer minutes) {}

    @Override
    public void addTo(RoutesConfig routes) {
        routes.get("/api/admin/bans", request -> request.json(bans.all()));
        routes.post("/api/admin/bans", this::ban);
        routes.delete("/api/admin/bans/{id}", this::lift);
    }

    private void ban(Context request) {
        Order order = Json.body(request, Order.class);
        String identity = given(order.identity).map(BanRoutes::identity).orElse(null);
        String address = given(order.address).map(BanRoutes::range).orElse(null);
        String reason = given(order.reason).orElse("").replaceAll("\\p{Cc}+", " ");
        if (identity == null && address == null)
            throw Problem.badRequest("give an \"identity\", an \"address\" or both");
        if (reason.length() > MAX_REASON_CHARS) {
            throw Problem.badRequest("\"reason\" is over " + MAX_REASON_CHARS + " characters");
        }
        if (order.minutes != null && order.minutes < 1) {
            throw Problem.badRequest("\"minutes\" must be at least 1, or null for a ban without end");
        }
        Ban ban = bans.add(identity, address, reason, order.minutes == null ? null : Duration.ofMinutes(order.minutes));
        audit.record(request, "Banned " + whom(ban) + (ban.expiresAt() == null ? "" : " until " + ban.expiresAt()));
        request.status(HttpStatus.CREATED).json(ban);
    }

    private void lift(Context request) {
        String id = request.pathParam("id");
        String whom = bans.all().stream()
                .filter(ban -> ban.id().equals(id))
                .map(BanRoutes::whom)
                .findFirst()
                .orElse(id);
        if (!bans.lift(id)) throw Problem.notFound("there is no such ban");
        audit.record(request, "Lifted the ban of " + whom);
        request.status(HttpStatus.NO_CONTENT);
    }

    private static String whom(Ban ban) {
        return Stream.of(ban.identity(), ban.address()).filter(Objects::nonNull).collect(Collectors.joining(" and "));
    }

    private static Optional<String> given(@Nullable String text) {
        return Optional.ofNullable(text).map(String::strip).filter(stripped -> !stripped.isEmpty());
    }

    private static String identity(String text) {
        if (!text.matches("\\p{XDigit}{32}")) throw Problem.badRequest("an identity is 32 hex digits");
        return text.toLowerCase(Locale.ROOT);
    }

    /** One IPv6 address stands for its /64, within which its holder can move at will. */
    private static String range(String text) {
        try {
            return Subnet.parse(text).base() instanceof Inet6Address && !text.contains("/") ? text + "/64" : text;
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest(Objects.requireNonNull(e.getMessage()));
        }
    }
}
