package cabinet.server.signin;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a site's tokens are checked. With neither a secret nor a JWKS, none is taken.
 *
 * @param required whether only their holders get in
 * @param claims the names of those that games may read
 */
public record SignInSettings(
        @Nullable String secret,
        @Nullable URI jwks,
        @Nullable String issuer,
        @Nullable String audience,
        boolean required,
        Set<String> claims) {
    public static final SignInSettings NONE = new SignInSettings(null, null, null, null, false, Set.of());

    /** Anybody who has a token can try secrets at leisure, so HS256 asks for this many. */
    private static final int LEAST_SECRET_BYTES = 32;

    public SignInSettings {
        if (secret != null && secret.getBytes(StandardCharsets.UTF_8).length < LEAST_SECRET_BYTES)
            throw new IllegalArgumentException(
                    "CABINET_SIGN_IN_SECRET must have 32 bytes or more, as from: openssl rand -hex 32");
        if (secret == null && jwks == null && (required || !claims.isEmpty() || issuer != null || audience != null))
            throw new IllegalArgumentException(
                    "--require-sign-in, --sign-in-claim, --sign-in-issuer and --sign-in-audience need CABINET_SIGN_IN_SECRET or --sign-in-jwks");
    }

    public boolean takesTokens() {
        return secret != null || jwks != null;
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "SignInSettings";
    }
}
