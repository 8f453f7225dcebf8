package cabinet.server.lobby;

import cabinet.server.http.Callers;
import cabinet.server.identity.Guest;
import cabinet.server.identity.Subnet;
import cabinet.server.refusal.RequestRefusal;
import cabinet.wire.JoinError;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.codec.digest.DigestUtils;

/** Works out which guest a request is from. */
public final class GuestReader {
    private static final String HEADER = "Cabinet-Guest";
    private static final int IDENTITY_BYTES = 16;

    private final Callers callers;
    private final Predicate<Context> hasAdminToken;

    public GuestReader(Callers callers, Predicate<Context> hasAdminToken) {
        this.callers = callers;
        this.hasAdminToken = hasAdminToken;
    }

    /** A hash of the client's secret, so that an identity can be stored and shown without giving it away. */
    public static Optional<String> identity(Context request) {
        String secret = request.header(HEADER);
        if (secret == null) return Optional.empty();
        if (!secret.matches("\\p{XDigit}{32}")) {
            throw RequestRefusal.of(JoinError.BAD_REQUEST, "the " + HEADER + " header must be 32 hex digits");
        }
        return Optional.of(
                HexFormat.of().formatHex(DigestUtils.sha256(secret.toLowerCase(Locale.ROOT)), 0, IDENTITY_BYTES));
    }

    Guest named(String name, Context request) {
        InetAddress address = callers.address(request);
        String network = hasAdminToken.test(request) ? null : Subnet.networkOf(address);
        return new Guest(name, identity(request).orElse(null), address, network);
    }

    Guest unnamed(Context request) {
        return named("Spectator", request);
    }
}
