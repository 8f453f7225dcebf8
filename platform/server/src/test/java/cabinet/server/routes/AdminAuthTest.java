package cabinet.server.routes;

import static cabinet.server.host.AdminHost.BEARER;
import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.server.host.AdminHost;
import cabinet.server.host.AdminHost.Answer;
import cabinet.server.host.HostSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.http.Routes;
import cabinet.server.identity.Subnet;
import com.fasterxml.jackson.databind.JsonNode;
import io.javalin.router.Endpoint;
import io.javalin.router.InternalRouter;
import io.javalin.router.ParsedEndpoint;
import io.javalin.websocket.WsHandlerEntry;
import java.io.IOException;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdminAuthTest {
    private static final String PROBE = "/api/admin/probe";

    /** Routes as another part of the host would add them, with no thought of who may call them. */
    private static final Routes PROBES = routes -> {
        routes.get(PROBE, request -> request.result("secret"));
        routes.post(PROBE, request -> request.result("done"));
        routes.put(PROBE, request -> {
            throw new cabinet.server.http.Problem(io.javalin.http.HttpStatus.CONFLICT, "no");
        });
        routes.ws(PROBE, socket -> {});
    };

    private static AdminHost host;
    private static InternalRouter router;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        HostSettings proxied = TestSettings.onLoopback(data, AdminHost.TOKEN, Subnet.parse("127.0.0.1"));
        host = new AdminHost(proxied, PROBES, routes -> router = routes.getCfg$javalin().internalRouter);
    }

    @BeforeEach
    void forgetWrongTokens() {
        host.skip(Duration.ofMinutes(5));
    }

    @AfterAll
    static void stop() {
        host.close();
    }

    @Test
    void everyAdminRouteRefusesAStranger() {

        List<Endpoint> routes = router.allHttpHandlers().stream()
                .map((ParsedEndpoint parsed) -> parsed.endpoint)
                .filter(route -> route.method.isHttpMethod() && isForAdmins(route.path))
                .toList();
        assertThat(routes).extracting(route -> route.path).contains("/api/admin/plugins", "/api/admin/audit");
        for (Endpoint route : routes) {
            Answer answer = host.send(route.method.name(), filled(route.path));
            assertThat(answer.status()).as(route.method + " " + route.path).isEqualTo(401);
        }
        List<String> sockets = router.allWsHandlers().stream()
                .map(WsHandlerEntry::getPath)
                .filter(AdminAuthTest::isForAdmins)
                .toList();
        assertThat(sockets).contains(PROBE);
        for (String path : sockets)
            assertThat(host.upgrade(filled(path))).as(path).isEqualTo(401);
    }

    @Test
    void aStrangerLearnsNothingFromOtherSpellingsOrUnknownPaths() {
        for (String path : List.of("/api/admin", "/api/admin/nothing", PROBE + "/", "/metrics", "/metrics/")) {
            assertThat(host.send("GET", path).status()).as(path).isEqualTo(401);
            assertThat(host.send("OPTIONS", path).status()).as(path).isEqualTo(401);
        }
        for (String path : List.of(
                "/api/%61dmin/probe", "/api//admin/probe", "/API/admin/probe", "/api/x/../admin/probe", "/" + PROBE)) {
            assertThat(host.send("GET", path).status()).as(path).isIn(400, 401, 404);
        }
    }

    @Test
    void theTokenOpensRoutesAndSockets() {
        assertThat(host.send("GET", PROBE, BEARER).body()).isEqualTo("secret");
        assertThat(host.upgrade(PROBE, BEARER)).isEqualTo(101);
    }

    @Test
    void aSessionWorksFromTheHostsOwnPagesUntilItIsSignedOut() {
        String cookie = signIn();
        assertThat(host.send("GET", PROBE, "Cookie", cookie).status()).isEqualTo(200);
        assertThat(fromPage(host.url(), "POST", PROBE, cookie)).isEqualTo(200);
        assertThat(host.upgrade(PROBE, "Cookie", cookie, "Origin", host.url())).isEqualTo(101);
        assertThat(fromPage(host.url(), "POST", "/api/admin/session", cookie))
                .as("a session opens no other")
                .isEqualTo(401);

        assertThat(fromPage(host.url(), "DELETE", "/api/admin/session", cookie)).isEqualTo(204);
        assertThat(host.send("GET", PROBE, "Cookie", cookie).status()).isEqualTo(401);
    }

    @Test
    void aSocketClosesWithItsOwnSessionAlone() {
        String cookie = signIn();
        String feed = "/api/admin/plugins/live";
        List<WebSocket> others =
                List.of(host.connect(feed, BEARER), host.connect(feed, "Cookie", signIn(), "Origin", host.url()));
        WebSocket own = host.connect(feed, "Cookie", cookie, "Origin", host.url());

        assertThat(fromPage(host.url(), "DELETE", "/api/admin/session", cookie)).isEqualTo(204);
        // Sooner than a quiet socket would time out.
        eventually().atMost(Duration.ofSeconds(20)).until(own::isInputClosed);
        assertThat(others).noneMatch(WebSocket::isInputClosed);
        others.forEach(WebSocket::abort);
    }

    @Test
    void aSessionIsWorthNothingToAnyOtherPage() {
        String cookie = signIn();
        for (String origin :
                List.of("null", "http://127.0.0.1:1", host.url() + ".example.org", "https://example.org")) {
            assertThat(fromPage(origin, "GET", PROBE, cookie)).as(origin).isEqualTo(401);
            assertThat(fromPage(origin, "POST", PROBE, cookie)).as(origin).isEqualTo(401);
            assertThat(host.upgrade(PROBE, "Cookie", cookie, "Origin", origin)).isEqualTo(401);
        }
        assertThat(host.send("POST", PROBE, "Cookie", cookie).status()).isEqualTo(401);
        assertThat(host.upgrade(PROBE, "Cookie", cookie)).isEqualTo(401);
    }

    @Test
    void theCookieFitsPlainHttpAndAProxysPrefix() {
        assertThat(host.admin("POST", "session").header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Strict", "Path=/;")
                .doesNotContain("Secure", AdminHost.TOKEN);
        Answer proxied = host.send(
                "POST",
                "/api/admin/session",
                Stream.of(
                                "Authorization: Bearer " + AdminHost.TOKEN,
                                "Origin: https://example.org",
                                "X-Forwarded-Host: example.org",
                                "X-Forwarded-Proto: https",
                                "X-Forwarded-Prefix: /arcade")
                        .flatMap(header -> Stream.of(header.split(": ")))
                        .toArray(String[]::new));
        assertThat(proxied.header("Set-Cookie")).contains("Secure", "Path=/arcade/;");
    }

    @Test
    void guessingIsSlowedForThatAddressAloneAndSparesSessions() {
        String cookie = signIn();
        List<Integer> statuses = new ArrayList<>();
        while (!statuses.contains(429) && statuses.size() < 100) {
            statuses.add(
                    host.send("GET", PROBE, "Authorization", "Bearer guess").status());
        }
        assertThat(statuses).startsWith(401).endsWith(429).hasSizeGreaterThanOrEqualTo(20);
        assertThat(host.send("GET", PROBE, BEARER).status()).isEqualTo(429);
        assertThat(host.send("GET", PROBE, "Cookie", cookie).status()).isEqualTo(200);
        assertThat(host.send("GET", PROBE, BEARER[0], BEARER[1], "X-Forwarded-For", "192.0.2.1")
                        .status())
                .isEqualTo(200);

        host.skip(Duration.ofSeconds(3));
        assertThat(host.send("GET", PROBE, BEARER).status()).isEqualTo(200);
    }

    @Test
    void everyActionIsInTheAuditLogEvenIfItsRouteSaysNothing() {
        host.send("POST", PROBE + "?note=private", BEARER);
        host.send("PUT", PROBE, BEARER);
        host.send("GET", PROBE, BEARER);
        host.send("POST", PROBE);

        JsonNode entries = host.admin("GET", "audit").json().get("items");
        assertThat(List.of(entries.get(0), entries.get(1)))
                .extracting(entry -> String.join(
                        " ",
                        Stream.of("actor", "address", "request", "status")
                                .map(field -> entry.get(field).asText())
                                .toList()))
                .containsExactly("token 127.0.0.1 PUT " + PROBE + " 409", "token 127.0.0.1 POST " + PROBE + " 200");
    }

    @Test
    void theAuditLogIsPagedWithoutGapsOrSecrets() {
        String secret = signIn().split("=", 2)[1];
        for (int i = 0; i < 60; i++) host.send("POST", PROBE, BEARER);
        Answer first = host.admin("GET", "audit");
        Answer second = host.admin("GET", "audit?after=" + first.json().get("next"));

        assertThat(second.json().at("/items/0/id").asLong())
                .isEqualTo(first.json().at("/items/49/id").asLong() - 1);
        assertThat(first.body() + second.body()).contains("Signed in").doesNotContain(secret, AdminHost.TOKEN);
        assertThat(host.admin("GET", "audit?after=x").status()).isEqualTo(400);
    }

    @Test
    void theAdminPagesCannotBeFramedAndKeepAProxysPrefix() {
        assertThat(host.send("GET", "/admin/").header("Content-Security-Policy"))
                .contains("default-src 'self';", "frame-ancestors 'none'");
        assertThat(host.send("GET", "/admin").header("Location")).isEqualTo("admin/");
    }

    private static String signIn() {
        return host.admin("POST", "session").header("Set-Cookie").split(";", 2)[0];
    }

    private static int fromPage(String origin, String method, String path, String cookie) {
        return host.send(method, path, "Cookie", cookie, "Origin", origin).status();
    }

    /** Anything that so much as mentions admins, but for the pages, which hold no data. */
    private static boolean isForAdmins(String path) {
        return path.matches(".*(admin|metrics).*")
                && !List.of("/admin", "/admin/<path>").contains(path);
    }

    private static String filled(String path) {
        return path.replaceAll("\\{[^}]*}|<[^>]*>|\\*", "x");
    }
}
