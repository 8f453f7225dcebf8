package cabinet.server.identity;

import org.apache.commons.codec.digest.DigestUtils;

/** What is kept in place of a random secret, so that a file or a backup opens nothing. */
public final class SecretDigests {
    private SecretDigests() {}

    /** SHA-256, as 64 hex digits. */
    public static String of(String secret) {
        return DigestUtils.sha256Hex(secret);
    }
}
