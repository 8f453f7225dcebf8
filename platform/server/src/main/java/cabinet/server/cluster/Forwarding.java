package cabinet.server.cluster;

import cabinet.server.http.ForwardedCaller;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a node adds to a request that it makes of another. Its JSON is also read and written by older releases, which
 * run beside this one during an upgrade.
 */
record Forwarding(
        InetAddress address,
        URI base,
        ForwardedCaller.@Nullable Admin admin,
        @JsonProperty("note") PermitId permit) {
    private static final String ATTRIBUTE = "cabinet.forwarding";

    Forwarding(ForwardedCaller caller, PermitId permit) {
        this(caller.address(), caller.base(), caller.admin(), permit);
    }

    /** Present if the request is another node's. */
    static Optional<Forwarding> of(Context request) {
        return Optional.ofNullable(request.attribute(ATTRIBUTE));
    }

    /** Only once the node's signature has been checked. */
    void attachTo(Context request) {
        request.attribute(ATTRIBUTE, this);
        new ForwardedCaller(address, base, admin).attachTo(request);
    }
}
