package cabinet.server.routes;

import cabinet.server.http.Callers;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.http.Routes;
import cabinet.server.identity.Guest;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.PlayerNames;
import cabinet.server.identity.Subnet;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.players.Caller;
import cabinet.server.players.Recognizer;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.signin.SiteTokens;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out which guest a request is from, and what they ask of a seat. */
public final class GuestReader implements Routes {
    private static final String HEADER = "Cabinet-Guest";
    private static final String TOKEN = "Cabinet-Token";

    /** Who may come in, and how. */
    public record Entry(boolean needsToken, boolean takesPlainUdp) {}

    private record JoinBody(
            @Nullable String name,
            @Nullable Object protocol,
            @Nullable Map<String, Object> options,
            @Nullable String team) {}

    private static final String KNOWN = "cabinet.known";

    private final Callers callers;
    private final Predicate<Context> hasAdminToken;
    private final Recognizer recognizer;
    private final SiteTokens tokens;
    private final Entry entry;

    public GuestReader(
            Callers callers, Predicate<Context> hasAdminToken, Recognizer recognizer, SiteTokens tokens, Entry entry) {
        this.tokens = tokens;
        this.entry = entry;
        this.callers = callers;
        this.hasAdminToken = hasAdminToken;
        this.recognizer = recognizer;
    }

    /** A token is checked where it comes in, whichever node answers. A ticket needs none, so an expired one costs no seat. */
    @Override
    public void addTo(RoutesConfig routes) {
        routes.before("/api/*", request -> {
            if (hasToken(request)) {
                var unused = known(request);
            }
        });
    }

    boolean hasToken(Context request) {
        return request.header(TOKEN) != null && !request.path().equals("/api/rejoin");
    }

    /** Empty if the client sent no secret. It may wait for the database. */
    Optional<String> identity(Context request) {
        return known(request).map(Recognizer.Known::player);
    }

    String requireIdentity(Context request) {
        return identity(request)
                .orElseThrow(() -> Problem.badRequest("send the " + HEADER + " header that you join with"));
    }

    /** For a route that lets somebody in. It refuses here, since a 401 from another node would be taken for one to this node. */
    Handler admitting(Handler route) {
        return request -> {
            var unused = known(request);
            if (entry.needsToken && !hasToken(request) && !hasAdminToken.test(request))
                throw RequestRefusal.signedOut(
                        "sign-in-required",
                        "this host is only for those who have signed in at its site; sign in there (a client sends the "
                                + TOKEN + " header)");
            route.handle(request);
        };
    }

    /** It asks nothing of the database, so it also serves somebody who is signed out. */
    Caller caller(Context request) {
        return new Caller(
                secret(request).flatMap(GuestIdentities::of).orElse(null),
                network(request),
                Devices.nameOf(request.userAgent()));
    }

    JoinRequest joinRequest(Context request) {
        JoinBody body;
        try {
            body = RequestBodies.json(request, JoinBody.class);
        } catch (Problem problem) {
            throw problem.with("userId", JoinError.BAD_REQUEST.userId());
        }
        Protocol protocol = protocol(body.protocol);
        Optional<Recognizer.Known> known = known(request);
        String name = known.map(Recognizer.Known::name)
                .orElseGet(() -> recognizer.nameForGuest(PlayerNames.check(body.name)));
        Guest guest = new Guest(
                name,
                known.map(Recognizer.Known::player).orElse(null),
                callers.address(request),
                network(request),
                known.map(Recognizer.Known::claims).orElse(null));
        return new JoinRequest(guest, protocol, Objects.requireNonNullElse(body.options, Map.of()), body.team, null);
    }

    Protocol protocol(@Nullable Object asked) {
        Protocol protocol = (asked instanceof Integer code ? Protocol.of(code) : Optional.<Protocol>empty())
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.UNKNOWN_PROTOCOL,
                        "\"protocol\" must be the number 1 (UDP), 2 (WebSocket) or 3 (sealed UDP)"));
        if (protocol == Protocol.UDP && !entry.takesPlainUdp) {
            throw RequestRefusal.of(
                    JoinError.UNKNOWN_PROTOCOL,
                    "this host is on https, and protocol 1 is not encrypted; ask for 3 (sealed UDP), or start the host with --allow-plain-udp");
        }
        return protocol;
    }

    Guest unnamed(Context request) {
        return new Guest("Spectator", identity(request).orElse(null), callers.address(request), network(request));
    }

    /** What limits count the caller by; null when the admin token lifts them. */
    @Nullable
    String network(Context request) {
        return hasAdminToken.test(request) ? null : Subnet.networkOf(callers.address(request));
    }

    private Optional<Recognizer.Known> known(Context request) {
        if (hasToken(request))
            return Optional.of(request.attributeOrCompute(
                    KNOWN, first -> tokens.whose(Objects.requireNonNull(request.header(TOKEN)))));
        return secret(request).map(secret -> request.attributeOrCompute(KNOWN, first -> recognizer.whose(secret)));
    }

    private static Optional<String> secret(Context request) {
        Optional<String> secret = Optional.ofNullable(request.header(HEADER));
        if (secret.isEmpty() || GuestIdentities.of(secret.get()).isPresent()) return secret;
        throw RequestRefusal.of(
                JoinError.BAD_REQUEST, "the " + HEADER + " header must be 32 hex digits, or the 64 of a session");
    }
}
