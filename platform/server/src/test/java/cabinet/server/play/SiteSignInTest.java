package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.signin.SignInSettings;
import cabinet.wire.Admission;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SiteSignInTest extends ArcadeTest {
    private static final String SECRET = "a secret of more than sixty-four bytes, so that HS512 can sign with it too";
    private static final String TOKEN = "Cabinet-Token";

    private final ECKey firstKey = key("first");
    private volatile JWKSet published = new JWKSet(firstKey);
    private volatile boolean hanging;
    private HttpServer site;

    SiteSignInTest() throws JOSEException {}

    @Override
    HostSettings settings(Path data) {
        try {
            site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        site.createContext("/", exchange -> {
            if (hanging) return;
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(published.toString().getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        site.start();
        URI jwks = URI.create("http://127.0.0.1:" + site.getAddress().getPort() + "/keys");
        var signIn = new SignInSettings(SECRET, jwks, "the-site", "cabinet", true, Set.of());
        return TestSettings.behind(
                null, new SiteSettings(false, null, signIn, AllowedOrigins.NONE), super.settings(data));
    }

    @AfterEach
    void stopSite() {
        site.stop(0);
    }

    @Test
    void aSubjectIsOnePlayerUnderEitherKindOfKey() throws Exception {
        String token = bySecret(claims().claim("name", "Augusta Ada King, Countess of Lovelace"));
        try (CabinetClient client = new CabinetClient(arcade.url).useToken(() -> token)) {
            Admission seat = client.join("solo", "Not this name");
            Connection ada = client.connect(seat, session -> {});
            awaitEchoes(ada, 0);
            end(ada);
            ada.parting().join();
            assertThat(seat.name()).isEqualTo("Augusta Ada King, Counte");
        }

        String again = byKey(firstKey, claims());
        assertThat(arcade.get("/api/me/matches", TOKEN, again).json().get("items"))
                .hasSize(1);
        assertThat(arcade.get("/api/me/export", TOKEN, again).json().get("id").asText())
                .isEqualTo(GuestIdentities.ofSubject("user-7"));
        assertThat(arcade.get("/api/me/matches", TOKEN, bySecret(claims().subject("user-8")))
                        .json()
                        .get("items"))
                .isEmpty();
        assertThat(arcade.join("duel", "Ada", 2, TOKEN, again).admission().name())
                .isEqualTo("Ada");
        arcade.post("/api/me/account", Map.of("name", "Ada", "password", "long enough"), TOKEN, again)
                .refusal(409, "need no account");
    }

    @Test
    void aBadTokenIsToldItsCauseAndNeverBecomesAGuest() throws Exception {
        Map.of(
                        signed(JWSAlgorithm.HS256, null, new MACSigner(SECRET + "!"), claims()),
                        "Invalid signature",
                        byKey(key("first"), claims()),
                        "Invalid signature",
                        signed(JWSAlgorithm.HS512, null, new MACSigner(SECRET), claims()),
                        "algorithm, HS512",
                        new PlainJWT(claims().build()).serialize(),
                        "not a signed JWT",
                        bySecret(claims().issuer("another")),
                        "iss",
                        bySecret(claims().audience("another")),
                        "aud",
                        bySecret(claims().claim("exp", Instant.now().getEpochSecond() - 10)),
                        "Expired",
                        bySecret(claims().claim("exp", null)),
                        "exp",
                        bySecret(claims().subject(" ")),
                        "sub",
                        "nonsense",
                        "not a signed JWT")
                .forEach((token, cause) -> assertThat(
                                arcade.join("duel", "Ada", 2, TOKEN, token, "Cabinet-Guest", "a".repeat(32))
                                        .refusal(401, cause))
                        .isEqualTo(9));
        arcade.get(
                        "/api/me",
                        TOKEN,
                        bySecret(claims().claim("exp", Instant.now().toEpochMilli())))
                .refusal(401, "not milliseconds");
        arcade.get("/api/me", TOKEN, "Bearer " + bySecret(claims())).refusal(401, "without Bearer");
        assertThat(arcade.host.matches().all()).isEmpty();
    }

    @Test
    void guestsAreTurnedAwayButATicketNeedsNoToken() throws Exception {
        Admission seat =
                arcade.join("crowd", "Ada", 2, TOKEN, bySecret(claims())).admission();

        arcade.join("crowd", "Bob", 2).refusal(401, "signed in at its site");
        for (String path : List.of("rooms/ABCDEF/join", "rooms/ABCDEF/watch", "game-types/duel/queue"))
            arcade.post("/api/" + path, Map.of()).refusal(401, "signed in at its site");
        arcade.post("/api/rooms", Map.of("gameType", "duel")).refusal(401, "signed in at its site");
        arcade.post("/api/matches/" + seat.matchId() + "/watch", Map.of()).refusal(401, "signed in at its site");
        arcade.join("crowd", "A bot", 2, Arcade.AS_ADMIN).admission();
        arcade.post("/api/rejoin", Map.of("ticket", seat.ticket()), TOKEN, "expired")
                .admission();
    }

    @Test
    void keysRotateWithoutARestart() throws Exception {
        ECKey next = key("next");
        arcade.get("/api/me", TOKEN, byKey(next, claims())).refusal(401, "no ES256 key");

        published = new JWKSet(next);

        assertThat(arcade.get("/api/me", TOKEN, byKey(next, claims())).status()).isEqualTo(200);
        arcade.get("/api/me", TOKEN, byKey(firstKey, claims())).refusal(401, "no ES256 key");
    }

    @Test
    void aKeyServerThatHangsHoldsUpOnlyAFewTokensUnderUnknownKeys() throws Exception {
        String known = byKey(firstKey, claims());
        String unknown = byKey(key("unknown"), claims());
        assertThat(arcade.get("/api/me", TOKEN, known).status()).isEqualTo(200);
        hanging = true;

        List<CompletableFuture<Arcade.Reply>> replies = Stream.generate(
                        () -> arcade.send("GET", "/api/me", "", TOKEN, unknown))
                .limit(80)
                .toList();

        assertThat(arcade.join("duel", "Ada", 2, TOKEN, known).status()).isEqualTo(200);
        replies.forEach(reply -> reply.join().refusal(503, "keys could not be fetched"));
        assertThat(arcade.get("/api/me", TOKEN, known).status()).isEqualTo(200);
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .subject("user-7")
                .issuer("the-site")
                .audience(List.of("shop", "cabinet"))
                .claim("exp", Instant.now().getEpochSecond() + 600);
    }

    private static ECKey key(String id) throws JOSEException {
        return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
    }

    private static String bySecret(JWTClaimsSet.Builder claims) throws JOSEException {
        return signed(JWSAlgorithm.HS256, null, new MACSigner(SECRET), claims);
    }

    private static String byKey(ECKey key, JWTClaimsSet.Builder claims) throws JOSEException {
        return signed(JWSAlgorithm.ES256, key.getKeyID(), new ECDSASigner(key), claims);
    }

    private static String signed(JWSAlgorithm algorithm, String keyId, JWSSigner signer, JWTClaimsSet.Builder claims)
            throws JOSEException {
        SignedJWT token =
                new SignedJWT(new JWSHeader.Builder(algorithm).keyID(keyId).build(), claims.build());
        token.sign(signer);
        return token.serialize();
    }
}
