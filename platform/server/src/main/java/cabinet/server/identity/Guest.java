package cabinet.server.identity;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Whoever asks for a seat.
 *
 * @param identity a hash of the secret that the client keeps, if it sent one
 * @param network what per-address limits count by; null when the admin token lifts them
 */
public record Guest(
        String name,
        @Nullable String identity,
        InetAddress address,
        @Nullable String network) {}
