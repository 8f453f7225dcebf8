package cabinet.server.routes;

import cabinet.server.http.Callers;
import cabinet.server.http.Problem;
import cabinet.server.http.RequestBodies;
import cabinet.server.identity.Guest;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.PlayerNames;
import cabinet.server.identity.Subnet;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import cabinet.wire.Protocol;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out which guest a request is from, and what they ask of a seat. */
public final class GuestReader {
    private static final String HEADER = "Cabinet-Guest";

    private record JoinBody(
            @Nullable String name,
            @Nullable Object protocol,
            @Nullable Map<String, Object> options,
            @Nullable String team) {}

    private final Callers callers;
    private final Predicate<Context> hasAdminToken;

    public GuestReader(Callers callers, Predicate<Context> hasAdminToken) {
        this.callers = callers;
        this.hasAdminToken = hasAdminToken;
    }

    /** Empty if the client sent no secret. */
    static Optional<String> identity(Context request) {
        String secret = request.header(HEADER);
        if (secret == null) return Optional.empty();
        return Optional.of(GuestIdentities.of(secret)
                .orElseThrow(() ->
                        RequestRefusal.of(JoinError.BAD_REQUEST, "the " + HEADER + " header must be 32 hex digits")));
    }

    static String requireIdentity(Context request) {
        return identity(request)
                .orElseThrow(() -> Problem.badRequest("send the " + HEADER + " header that you join with"));
    }

    JoinRequest joinRequest(Context request) {
        JoinBody body;
        try {
            body = RequestBodies.json(request, JoinBody.class);
        } catch (Problem problem) {
            throw problem.with("userId", JoinError.BAD_REQUEST.userId());
        }
        Protocol protocol = (body.protocol instanceof Integer code ? Protocol.of(code) : Optional.<Protocol>empty())
                .orElseThrow(() -> RequestRefusal.of(
                        JoinError.UNKNOWN_PROTOCOL, "\"protocol\" must be the number 1 (UDP) or 2 (WebSocket)"));
        Guest guest = named(PlayerNames.check(body.name), request);
        return new JoinRequest(guest, protocol, Objects.requireNonNullElse(body.options, Map.of()), body.team);
    }

    private Guest named(String name, Context request) {
        InetAddress address = callers.address(request);
        String network = hasAdminToken.test(request) ? null : Subnet.networkOf(address);
        return new Guest(name, identity(request).orElse(null), address, network);
    }

    Guest unnamed(Context request) {
        return named("Spectator", request);
    }
}
