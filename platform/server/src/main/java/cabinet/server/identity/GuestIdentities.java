package cabinet.server.identity;

import java.util.Locale;
import java.util.Optional;

/**
 * Turns the secret that a client keeps into its identity, which can be stored and shown without giving the secret away.
 */
public final class GuestIdentities {
    private static final int IDENTITY_DIGITS = 32;

    private GuestIdentities() {}

    /** Empty unless the secret is 32 hex digits, or the 64 of a session. */
    public static Optional<String> of(String secret) {
        if (!secret.matches("(\\p{XDigit}{32}){1,2}")) return Optional.empty();
        return Optional.of(SecretDigests.of(secret.toLowerCase(Locale.ROOT)).substring(0, IDENTITY_DIGITS));
    }

    /** For a player of the operator's site. The prefix is no hex, so no guest's secret gives the same. */
    public static String ofSubject(String subject) {
        return SecretDigests.of("site:" + subject).substring(0, IDENTITY_DIGITS);
    }
}
