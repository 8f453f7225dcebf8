package cabinet.server.http;

import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who is behind a request that came in somewhere else, and was checked and limited there.
 *
 * @param base the lobby's URL as the caller reached it
 * @param admin null unless the caller proved to be one
 */
public record ForwardedCaller(
        InetAddress address, URI base, @Nullable Admin admin) {
    private static final String ATTRIBUTE = "cabinet.caller";

    /** An admin as the audit log names them, and the entry that has been begun there. */
    public record Admin(String actor, @Nullable Long auditEntry) {}

    /** Empty for a request that comes straight from its caller. */
    public static Optional<ForwardedCaller> of(Context request) {
        return Optional.ofNullable(request.attribute(ATTRIBUTE));
    }

    /** Only once whoever vouches has been authenticated. */
    public void attachTo(Context request) {
        request.attribute(ATTRIBUTE, this);
    }
}
