package cabinet.server.http;

import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What another node vouches for about a request that it passes on.
 *
 * @param address the original caller's
 * @param base the lobby's URL as that caller reached it
 * @param admin null unless the caller proved to be one
 * @param note whatever else the route needs from the node
 */
public record Relayed(
        InetAddress address, URI base, @Nullable Admin admin, String note) {
    private static final String ATTRIBUTE = "relayed";

    /** An admin as the audit log names them, and the entry that the first node began there. */
    public record Admin(String actor, @Nullable Long auditEntry) {}

    /** Present only once the node's seal has been checked. */
    public static Optional<Relayed> of(Context request) {
        return Optional.ofNullable(request.attribute(ATTRIBUTE));
    }

    public void attachTo(Context request) {
        request.attribute(ATTRIBUTE, this);
    }
}
