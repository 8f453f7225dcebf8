package cabinet.server.routes;

import cabinet.server.admin.AdminToken;
import cabinet.server.http.Callers;
import cabinet.server.http.ForwardedCaller;
import cabinet.server.http.Routes;
import cabinet.server.identity.AllowedOrigins;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Opens the players' routes and sockets to the allowed origins, and refuses the pages of any other. The admin's routes get no
 * CORS header, whoever asks. A request without {@code Origin} is a program's or a plain read, and passes.
 */
public record OriginGuard(AllowedOrigins allowed, Callers callers, AdminToken secret) implements Routes {
    private static final Pattern FOR_PLAYERS = Pattern.compile("/api/(?!(admin|session)(/|$)).*", Pattern.DOTALL);
    private static final int PASS_DIGITS = 16;

    @Override
    public void addTo(RoutesConfig routes) {
        routes.before(this::check);
        routes.wsBeforeUpgrade(this::check);
    }

    /**
     * What lets the lobby's own page open a game's socket that is under another name, as on another node or at the public URL.
     * Empty where none is needed.
     */
    Optional<String> socketPassFor(Context request) {
        Optional<String> page = ForwardedCaller.of(request)
                .map(caller -> caller.base().getRawAuthority())
                .or(() -> Optional.ofNullable(request.header(Header.ORIGIN))
                        .filter(origin -> isOwn(origin, request))
                        .map(OriginGuard::authorityOf));
        return page.map(this::passOf);
    }

    void checkSocket(@Nullable String origin, @Nullable String host, @Nullable String pass) {
        if (origin == null || allowed.has(origin)) return;
        String page = authorityOf(origin);
        if (!page.equalsIgnoreCase(host) && !passOf(page).equals(pass)) throw AllowedOrigins.refusalOf(origin);
    }

    private void check(Context request) {
        if (!FOR_PLAYERS.matcher(request.path()).matches()) return;
        request.header(Header.VARY, Header.ORIGIN);
        String origin = request.header(Header.ORIGIN);
        if (origin == null || isOwn(origin, request)) return;
        // Also for one that is refused, or its page could not read why.
        request.header(Header.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                .header(Header.ACCESS_CONTROL_EXPOSE_HEADERS, "Retry-After, Content-Disposition");
        if (request.method().equals(HandlerType.OPTIONS)) answerPreflight(request);
        else if (!allowed.has(origin)) throw AllowedOrigins.refusalOf(origin);
    }

    /** Without {@code Authorization}, so that no other site's page can use the admin token. */
    private static void answerPreflight(Context request) {
        request.header(Header.ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, PATCH, DELETE")
                .header(
                        Header.ACCESS_CONTROL_ALLOW_HEADERS,
                        "Content-Type, Cabinet-Guest, Cabinet-Token, Cabinet-Room-Key")
                .header(Header.ACCESS_CONTROL_MAX_AGE, "7200")
                .status(HttpStatus.NO_CONTENT)
                .skipRemainingHandlers();
    }

    /** The browser's own word holds also behind a proxy that changes {@code Host}, but it gives none over plain http. */
    private boolean isOwn(String origin, Context request) {
        return "same-origin".equals(request.header("Sec-Fetch-Site")) || callers.isOwnOrigin(origin, request);
    }

    private String passOf(String authority) {
        return secret.digestOf("page " + authority.toLowerCase(Locale.ROOT)).substring(0, PASS_DIGITS);
    }

    private static String authorityOf(String origin) {
        return origin.replaceFirst("^https?://", "");
    }
}
