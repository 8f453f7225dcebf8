package cabinet.server.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.signin.SignInSettings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class OriginsTest extends ArcadeTest {
    private static final String SITE = "https://site.example";
    private static final String STRANGER = "https://site.example.net";
    private static final String ALLOWED = "Access-Control-Allow-Origin";

    @Override
    HostSettings settings(Path data) {
        var site = new SiteSettings(false, null, SignInSettings.NONE, AllowedOrigins.parse(List.of(SITE)));
        return TestSettings.behind(null, site, super.settings(data));
    }

    @Test
    void anOriginIsTakenAsPeopleTypeIt() {
        assertThat(AllowedOrigins.parse(List.of(
                                " HTTPS://Site.Example:443/",
                                SITE,
                                "http://[::1]:5173",
                                "capacitor://localhost",
                                "http://a:8080",
                                "*"))
                        .all())
                .containsExactly(SITE, "http://[::1]:5173", "capacitor://localhost", "http://a:8080", "*");
        for (String wrong :
                List.of("site.example", SITE + "/play", "https://*.example", "null", "https://a; script-src *", ""))
            assertThatThrownBy(() -> AllowedOrigins.parse(List.of(wrong))).hasMessageContaining("--allow-origin takes");
    }

    @Test
    void anAllowedPageJoinsAndAnyOtherCanReadWhyItMayNot() throws Exception {
        for (String origin : List.of(STRANGER, "null", "http://site.example")) {
            arcade.join("crowd", "Eve", 2, "Origin", origin).refusal(403, "--allow-origin");
            assertThat(headersOf("GET", "/api/matches", origin).firstValue(ALLOWED))
                    .hasValue(origin);
        }
        assertThat(arcade.host.matches().all()).isEmpty();

        arcade.join("crowd", "Ada", 2, "Origin", SITE).admission();
        arcade.join("crowd", "Bob", 2, "Origin", arcade.url.toString()).admission();
        HttpHeaders preflight = headersOf("OPTIONS", "/api/rooms/ABCDEF", SITE);
        assertThat(preflight.firstValue("Access-Control-Allow-Headers").orElseThrow())
                .contains("Cabinet-Token")
                .doesNotContain("Authorization");
        assertThat(preflight.firstValue("Access-Control-Allow-Credentials")).isEmpty();
        assertThat(headersOf("GET", "/api/nothing", SITE).firstValue(ALLOWED)).hasValue(SITE);
        assertThat(headersOf("GET", "/api/game-types", SITE).allValues("Vary").toString())
                .contains("Origin");
    }

    @Test
    void nothingOfTheAdminsIsOpened() throws Exception {
        for (String path : List.of("/api/admin/bans", "/api/admin", "/api/session", "/metrics", "/admin/")) {
            for (String method : List.of("GET", "OPTIONS"))
                assertThat(headersOf(method, path, SITE).firstValue(ALLOWED))
                        .as(path)
                        .isEmpty();
        }
        assertThat(policyOf("/admin/")).endsWith("frame-ancestors 'none'");
        assertThat(List.of(policyOf("/"), policyOf("/frame.html")))
                .allMatch(policy -> policy.endsWith("frame-ancestors 'self' " + SITE));
    }

    @Test
    void socketsOpenOnlyToAllowedPagesAndTheLobbysOwn() {
        String game = arcade.join("crowd", "Ada", 2).admission().socketUrl();
        for (String url : List.of(game, "ws://" + arcade.url.getAuthority() + "/api/live")) {
            assertThat(List.of(handshake(url, SITE), handshake(url, arcade.url.toString()), handshake(url, STRANGER)))
                    .containsExactly(101, 101, 403);
        }

        // As a lobby does that is reached by another name than its socket is.
        String lobby = "https://balancer.example";
        String passed = arcade.join("crowd", "Bob", 2, "Origin", lobby, "Sec-Fetch-Site", "same-origin")
                .admission()
                .socketUrl();
        assertThat(List.of(handshake(passed, lobby), handshake(passed, STRANGER), handshake(game, lobby)))
                .containsExactly(101, 403, 403);
    }

    private HttpHeaders headersOf(String method, String path, String origin) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(arcade.url.resolve(path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .header("Origin", origin)
                .headers(Arcade.AS_ADMIN);
        return arcade.http
                .send(request.build(), HttpResponse.BodyHandlers.discarding())
                .headers();
    }

    private String policyOf(String path) throws IOException, InterruptedException {
        return headersOf("GET", path, SITE)
                .firstValue("Content-Security-Policy")
                .orElseThrow();
    }

    private int handshake(String url, String origin) {
        try {
            arcade.http
                    .newWebSocketBuilder()
                    .header("Origin", origin)
                    .buildAsync(URI.create(url), new WebSocket.Listener() {})
                    .join()
                    .abort();
            return 101;
        } catch (CompletionException e) {
            return ((WebSocketHandshakeException) e.getCause()).getResponse().statusCode();
        }
    }
}
