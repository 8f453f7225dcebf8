package cabinet.server.signin;

import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.PlayerNames;
import cabinet.server.json.Json;
import cabinet.server.players.Recognizer;
import cabinet.server.refusal.RequestRefusal;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.KeyConverter;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import java.nio.charset.StandardCharsets;
import java.security.Key;
import java.security.PublicKey;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Says which player a site's token stands for. */
public final class SiteTokens implements AutoCloseable {
    private static final int CLOCK_SKEW_SECONDS = 5;
    private static final Instant LATEST_EXPIRY = Instant.parse("+10000-01-01T00:00:00Z");
    private static final Set<String> BY_PUBLIC_KEY =
            Set.of("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512");

    private final SignInSettings settings;
    private final @Nullable SiteKeys keys;
    private final DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();

    public SiteTokens(SignInSettings settings) {
        this.settings = settings;
        this.keys = settings.jwks() == null ? null : new SiteKeys(settings.jwks());
        // Providers differ in the type that they give, such as at+jwt.
        processor.setJWSTypeVerifier((type, context) -> {});
        processor.setJWSKeySelector((header, context) -> keysFor(header));
        processor.setJWTClaimsSetVerifier(claimsVerifier(settings));
    }

    public Recognizer.Known whose(String token) {
        if (!settings.takesTokens())
            throw refused("this host takes none; start it with CABINET_SIGN_IN_SECRET or --sign-in-jwks");
        if (token.startsWith("Bearer ")) throw refused("send the JWT alone, without Bearer");
        try {
            JWTClaimsSet claims = processor.process(SignedJWT.parse(token), null);
            if (claims.getSubject() == null || claims.getSubject().isBlank()) throw refused("its sub is empty");
            if (claims.getExpirationTime() == null) throw refused("its exp is empty");
            if (claims.getExpirationTime().toInstant().isAfter(LATEST_EXPIRY))
                throw refused("its exp is thousands of years off; give seconds, not milliseconds");
            String name = claims.getClaim("name") instanceof String given
                    ? PlayerNames.fit(given).orElse(null)
                    : null;
            return new Recognizer.Known(GuestIdentities.ofSubject(claims.getSubject()), name, forTheRules(claims));
        } catch (ParseException e) {
            throw refused("it is not a signed JWT (" + e.getMessage() + ")");
        } catch (BadJOSEException | JOSEException e) {
            throw refused(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        if (keys != null) keys.close();
    }

    private @Nullable String forTheRules(JWTClaimsSet claims) {
        Map<String, Object> shown = new TreeMap<>(claims.toJSONObject());
        shown.keySet().retainAll(settings.claims());
        return shown.isEmpty() ? null : Json.write(shown);
    }

    private static DefaultJWTClaimsVerifier<SecurityContext> claimsVerifier(SignInSettings settings) {
        var claims = new DefaultJWTClaimsVerifier<>(
                settings.audience(),
                settings.issuer() == null
                        ? null
                        : new JWTClaimsSet.Builder().issuer(settings.issuer()).build(),
                Set.of("sub", "exp"));
        claims.setMaxClockSkew(CLOCK_SKEW_SECONDS);
        return claims;
    }

    /** The secret serves HS256 alone and the JWKS never does, so a public key cannot be passed off as a secret. */
    private List<? extends Key> keysFor(JWSHeader header) {
        JWSAlgorithm algorithm = header.getAlgorithm();
        if (settings.secret() != null && algorithm.equals(JWSAlgorithm.HS256))
            return List.of(new SecretKeySpec(settings.secret().getBytes(StandardCharsets.UTF_8), "HmacSHA256"));
        if (keys == null || !BY_PUBLIC_KEY.contains(algorithm.getName()))
            throw refused("this host does not take its algorithm, " + algorithm);
        List<JWK> found = keys.matching(new JWKSelector(JWKMatcher.forJWSHeader(header)));
        if (found.isEmpty()) throw refused("the site's JWKS has no " + algorithm + " key with its kid");
        return KeyConverter.toJavaKeys(found).stream()
                .filter(PublicKey.class::isInstance)
                .toList();
    }

    private static RequestRefusal refused(String cause) {
        return RequestRefusal.signedOut("bad-token", "the Cabinet-Token is refused: " + cause);
    }
}
