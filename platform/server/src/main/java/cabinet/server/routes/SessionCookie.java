package cabinet.server.routes;

import cabinet.server.admin.AdminToken;
import cabinet.server.http.Callers;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.SameSite;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/**
 * The cookie that carries a session. SameSite alone would trust every other port and subdomain, and {@code Sec-Fetch-*}
 * is not sent over plain http, so the cookie counts only together with the right {@code Origin}.
 */
record SessionCookie(Callers callers, AdminToken token) {
    /** The session's secret, unless a page other than the host's own may have made the request. */
    Optional<String> read(Context request) {
        return Optional.ofNullable(request.cookie(name())).filter(secret -> isFromOwnPage(request));
    }

    void write(Context request, String secret, Duration life) {
        URI base = callers.base(request);
        String origin = Objects.requireNonNullElse(request.header("Origin"), base.toString());
        String prefix = Callers.names(origin, base.getRawAuthority()) ? base.getRawPath() : "";
        boolean secure = origin.startsWith("https:");
        request.cookie(
                new Cookie(name(), secret, prefix + "/", (int) life.toSeconds(), secure, true, null, SameSite.STRICT));
    }

    /** Browsers leave out the origin only of a plain read, whose answer they show to no other origin. */
    private boolean isFromOwnPage(Context request) {
        String origin = request.header("Origin");
        if (origin == null) return isRead(request) && request.header("Sec-WebSocket-Version") == null;
        return callers.isOwnOrigin(origin, request);
    }

    static boolean isRead(Context request) {
        return request.method().equals(HandlerType.GET) || request.method().equals(HandlerType.HEAD);
    }

    /** Cookies know no ports, so two arcades on one machine need names of their own; the nodes of one share it. */
    private String name() {
        return "cabinet-admin-" + token.digestOf("cookie").substring(0, 6);
    }
}
