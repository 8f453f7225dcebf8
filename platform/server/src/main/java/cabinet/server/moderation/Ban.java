package cabinet.server.moderation;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Keeps out a guest identity, an address or range of them, or both.
 *
 * @param name of the player whom it was meant for, if that is known
 * @param reason for admins only
 * @param expiresAt null for never
 */
public record Ban(
        String id,
        @Nullable String name,
        @Nullable String identity,
        @Nullable String address,
        String reason,
        Instant createdAt,
        @Nullable Instant expiresAt) {
    public Ban named(@Nullable String found) {
        return new Ban(id, found, identity, address, reason, createdAt, expiresAt);
    }

    boolean holdsAt(Instant moment) {
        return expiresAt == null || moment.isBefore(expiresAt);
    }
}
