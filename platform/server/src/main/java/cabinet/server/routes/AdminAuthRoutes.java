package cabinet.server.routes;

import cabinet.server.admin.AdminSessions;
import cabinet.server.admin.AdminToken;
import cabinet.server.capacity.RateLimit;
import cabinet.server.http.Callers;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Problem;
import cabinet.server.http.Routes;
import cabinet.server.identity.Subnet;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps strangers from every path under {@code /api/admin} and {@code /metrics}, whether or not a route has it, and
 * puts every request there that is not a read into the audit log. Signing in trades the token for a session.
 */
public final class AdminAuthRoutes implements Routes {
    private static final Logger LOG = LoggerFactory.getLogger(AdminAuthRoutes.class);
    private static final Pattern GUARDED = Pattern.compile("/(api/admin|metrics)(/.*)?", Pattern.DOTALL);
    private static final String BEARER = "Bearer ";
    private static final int WRONG_TOKENS = 20;
    private static final Duration THEN_ONE_EVERY = Duration.ofSeconds(3);

    private final AdminToken token;
    private final AdminSessions sessions;
    private final RequestAudit audit;
    private final Callers callers;
    private final SessionCookie cookie;
    private final SessionSockets sockets;
    private final RateLimit wrongTokens;

    public AdminAuthRoutes(
            AdminToken token, AdminSessions sessions, RequestAudit audit, Callers callers, LongSupplier nanos) {
        this.token = token;
        this.sessions = sessions;
        this.audit = audit;
        this.callers = callers;
        this.cookie = new SessionCookie(callers, token);
        this.sockets = new SessionSockets(sessions);
        this.wrongTokens = new RateLimit(WRONG_TOKENS, THEN_ONE_EVERY, nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.before(this::admit);

        routes.wsBeforeUpgrade(this::admit);
        routes.wsBefore(sockets::watch);

        routes.get(
                "/api/session",
                request -> request.header("Cache-Control", "no-store")
                        .json(Map.of("admin", sessionOf(request).isPresent())));
        routes.post("/api/admin/session", this::signIn);
        routes.delete("/api/admin/session", this::signOut);
    }

    /** Whether the request carries the token. A wrong one counts against its address, on whatever route. */
    public boolean hasToken(Context request) {
        if (vouchedFor(request).isPresent()) return true;
        String sent = request.header("Authorization");
        if (sent == null || !sent.regionMatches(true, 0, BEARER, 0, BEARER.length())) return false;
        // Past the limit the right token fails too, or guessing could go on.
        if (wrongTokens.isSpent(network(request))) return false;
        if (token.is(sent.substring(BEARER.length()).strip())) return true;
        wrongTokens.take(network(request));
        LOG.warn("A wrong admin token came from {}", callers.address(request).getHostAddress());
        return false;
    }

    /** Who is behind a request, for wherever it is to be answered. */
    public ForwardedCaller vouchFor(Context request) {
        Optional<ForwardedCaller.Admin> admin = audit.adminOf(request)
                .or(() -> Optional.of(new ForwardedCaller.Admin("token", null)).filter(unused -> hasToken(request)));
        return new ForwardedCaller(callers.address(request), callers.base(request), admin.orElse(null));
    }

    private static Optional<ForwardedCaller.Admin> vouchedFor(Context request) {
        return ForwardedCaller.of(request).map(ForwardedCaller::admin);
    }

    private void admit(Context request) {
        if (!GUARDED.matcher(request.path()).matches()) return;
        request.header("Cache-Control", "no-store").header("Cross-Origin-Resource-Policy", "same-origin");
        Optional<ForwardedCaller.Admin> vouched = vouchedFor(request);
        if (vouched.isPresent()) {
            audit.resume(request, vouched.get(), callers.address(request));
            return;
        }
        String actor = hasToken(request) ? "token" : admitSession(request);
        audit.admit(request, actor, callers.address(request));
        if (!SessionCookie.isRead(request)) audit.begin(request);
    }

    /** Returns the session's name. */
    private String admitSession(Context request) {
        String secret = sessionOf(request).orElseThrow(() -> refusal(request));
        sockets.tie(request, secret);
        return sessions.nameOf(secret);
    }

    private Problem refusal(Context request) {
        boolean triedToken = request.header("Authorization") != null;
        if (triedToken && wrongTokens.isSpent(network(request))) {
            request.header("Retry-After", Long.toString(THEN_ONE_EVERY.toSeconds()));
            return new Problem(
                    HttpStatus.TOO_MANY_REQUESTS, "too many wrong admin tokens came from this address; wait a moment");
        }
        request.header("WWW-Authenticate", "Bearer");
        return new Problem(
                HttpStatus.UNAUTHORIZED,
                triedToken
                        ? "that is not this host's admin token"
                        : "sign in, or send the admin token as Authorization: Bearer TOKEN");
    }

    private void signIn(Context request) {
        // A session that could open the next one would never end.
        if (!hasToken(request)) throw refusal(request);
        String secret = sessions.open();
        audit.record(request, "Signed in as " + sessions.nameOf(secret));
        cookie.write(request, secret, AdminSessions.LIFE);
        request.status(HttpStatus.NO_CONTENT);
    }

    private void signOut(Context request) {
        cookie.read(request).ifPresent(sessions::close);
        audit.record(request, "Signed out");
        cookie.write(request, "", Duration.ZERO);
        request.status(HttpStatus.NO_CONTENT);
    }

    private Optional<String> sessionOf(Context request) {
        return cookie.read(request).filter(sessions::isOpen);
    }

    private String network(Context request) {
        return Subnet.networkOf(callers.address(request));
    }
}
