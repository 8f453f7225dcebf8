package cabinet.server.routes;

import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.players.Accounts;
import cabinet.server.players.Caller;
import cabinet.server.players.Sessions;
import cabinet.server.refusal.RequestRefusal;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Claiming a name, signing in and out, and passwords. */
public final class AccountRoutes implements Routes {
    private static final String SESSIONS = "/api/me/sessions";

    private record Credentials(
            @Nullable String name,
            @Nullable String password,
            @Nullable String newPassword,
            @Nullable String recoveryCode) {}

    private interface Order {
        Accounts.Keys carryOut(Credentials given, Caller caller, Context request);
    }

    private final Accounts accounts;
    private final Sessions sessions;
    private final GuestReader guests;

    /** Enough for a classroom behind one address. */
    private final CallerLimit orders;

    private final CallerLimit claims;

    public AccountRoutes(Accounts accounts, Sessions sessions, GuestReader guests, LongSupplier nanos) {
        this.accounts = accounts;
        this.sessions = sessions;
        this.guests = guests;
        this.orders = new CallerLimit("tries", 200, Duration.ofMillis(500), nanos);
        this.claims = new CallerLimit("claims", 200, Duration.ofSeconds(30), nanos);
    }

    @Override
    public void addTo(RoutesConfig routes) {
        routes.post("/api/me/account", limited(this::claim));
        routes.post(
                "/api/sign-in",
                limited((given, caller, request) -> accounts.signIn(given.name, given.password, caller)));
        routes.post(
                "/api/recovery",
                limited((given, caller, request) ->
                        accounts.recover(given.name, given.recoveryCode, given.newPassword, caller)));
        routes.put(
                "/api/me/password",
                limited((given, caller, request) -> accounts.changePassword(
                        guests.requireIdentity(request), given.password, given.newPassword, caller)));
        routes.get(
                SESSIONS,
                request -> request.header("Cache-Control", "no-store")
                        .json(Map.of(
                                "items",
                                sessions.of(
                                        guests.requireIdentity(request),
                                        guests.caller(request).digest()))));
        routes.delete(SESSIONS + "/{id}", this::endSessions);
    }

    private Accounts.Keys claim(Credentials given, Caller caller, Context request) {
        if (guests.hasToken(request))
            throw RequestRefusal.conflict("you are signed in through the site, and need no account here");
        claims.spend(caller.network());
        Accounts.Keys keys = accounts.claim(guests.requireIdentity(request), given.name, given.password, caller);
        request.status(HttpStatus.CREATED);
        return keys;
    }

    private void endSessions(Context request) {
        String player = guests.requireIdentity(request);
        String own = String.valueOf(guests.caller(request).digest());
        String id = request.pathParam("id");
        if (id.equals("others")) sessions.endAllBut(player, own);
        else sessions.end(player, id.equals("current") ? own : id);
        request.status(HttpStatus.NO_CONTENT);
    }

    /** A hash takes a while, so even right passwords are limited. */
    private Handler limited(Order order) {
        return request -> {
            Caller caller = guests.caller(request);
            orders.spend(caller.network());
            request.header("Cache-Control", "no-store")
                    .json(order.carryOut(RequestBodies.json(request, Credentials.class), caller, request));
        };
    }
}
