package cabinet.server.identity;

import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Turns the secret that a client keeps into its identity, which can be stored and shown without giving the secret away.
 */
public final class GuestIdentities {
    private static final int IDENTITY_BYTES = 16;

    private GuestIdentities() {}

    /** Empty unless the secret is 32 hex digits. */
    public static Optional<String> of(String secret) {
        if (!secret.matches("\\p{XDigit}{32}")) return Optional.empty();
        return Optional.of(
                HexFormat.of().formatHex(DigestUtils.sha256(secret.toLowerCase(Locale.ROOT)), 0, IDENTITY_BYTES));
    }
}
