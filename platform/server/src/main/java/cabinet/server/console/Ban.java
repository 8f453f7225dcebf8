package cabinet.server.console;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps out a guest identity, an address or range of them, or both.
 *
 * @param reason for admins only
 * @param expiresAt null for never
 */
record Ban(
        String id,
        @Nullable String identity,
        @Nullable String address,
        String reason,
        Instant createdAt,
        @Nullable Instant expiresAt) {
    boolean holdsAt(Instant moment) {
        return expiresAt == null || moment.isBefore(expiresAt);
    }
}
