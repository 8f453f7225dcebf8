package cabinet.e2e;

import static cabinet.e2e.TwoNodes.AS_ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Accounts, profiles and leaderboards on one real host, behind a proxy that says where each request is from. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class AccountsTest {
    private final List<Miner> people = new ArrayList<>();
    private Path folder;
    private RunningHost host;

    @BeforeAll
    void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        host = RunningHost.start(folder, "--trusted-proxy", "127.0.0.1");
        Miner.install(Miner.PLUGIN, host);
    }

    @AfterAll
    void stop() {
        people.forEach(Miner::close);
        host.close();
        assertThat(host.output()).doesNotContain(Miner.PASSWORD);
    }

    @Test
    void aGuestKeepsEverythingOnClaimingANameAndSignsInElsewhere() throws Exception {
        Miner guest = person("Zoë");
        guest.play().dig(5).finish();
        guest.claim();

        Miner phone = signedIn("  ZOE\u0308 ", Miner.PASSWORD);

        assertThat(phone.play().shown).isEqualTo(5);
        assertThat(phone.seat.admission().name()).isEqualTo("Zoë");
        phone.dig(2).finish();
        assertThat(phone.json("GET", "/api/me/matches", null).get("items")).hasSize(2);
        assertThat(phone.json("GET", "/api/me", null)
                        .at("/games/0/bests")
                        .valueStream()
                        .map(best -> best.get("id").asText() + "=" + best.get("value")))
                .containsExactlyInAnyOrder("highest:Dug=5", "highest-total:Dug=7", "lowest:Dug=2");
        assertThat(host.send("GET", "/api/profile?name=zo%C3%AB", null).body())
                .contains("\"claimed\":true")
                .doesNotContain(guest.identity());
        assertThat(phone.json("GET", "/api/me/export", null).toString())
                .contains("\"coins\":7", "\"Dug\":5")
                .doesNotContain("argon");
        assertThat(host.get("/api/admin/profiles?search=O%C3%8B").findValuesAsText("id"))
                .containsExactly(guest.identity());
        assertThat(host.get("/api/admin/profiles?search=%25").get("items")).isEmpty();
    }

    @Test
    void aClaimedNameCannotBePassedOff() throws Exception {
        Miner earlier = person("Bill");
        earlier.play().dig(1).finish();
        person("Bill").claim();

        assertThat(earlier.json("GET", "/api/me", null).get("name").asText()).isEqualTo("Bill (guest)");
        for (String lookalike : List.of("Bill", "BILL", "Bi11", "B\u0456ll", "Bi\u200Bll", "\uFF22ill", "B ill")) {
            Miner other = person(lookalike);
            assertThat(other.client.join("solo", lookalike, Protocol.UDP).name())
                    .endsWith(" (guest)");
            Miner.assertRefused(
                    other.send("POST", "/api/me/account", Map.of("name", lookalike, "password", Miner.PASSWORD)),
                    409,
                    "looks like it");
        }
        assertThat(earlier.client.join("solo", "Bill (2)", Protocol.UDP).name()).isEqualTo("Bill (2) (guest)");
        assertThat(earlier.client.join("solo", "Billy", Protocol.UDP).name()).isEqualTo("Billy");
        Miner.assertRefused(
                earlier.send("POST", "/api/me/account", Map.of("name", "Bot 7", "password", Miner.PASSWORD)),
                400,
                "gives out names like that");
        Miner.assertRefused(
                earlier.send("POST", "/api/me/account", Map.of("name", "Billy", "password", "short")),
                400,
                "8 to 200 characters");
    }

    @Test
    void guessingIsLimitedAndLocksNobodyOut() throws Exception {
        Miner owner = person("Cy");
        String code = owner.claim().get("recoveryCode").asText();

        ExecutorService strangers = Executors.newFixedThreadPool(8);
        List<Future<Integer>> guesses = IntStream.range(0, 24)
                .mapToObj(i -> strangers.submit(
                        () -> signIn("Cy", "guess " + i, "192.0.2.1").statusCode()))
                .toList();
        strangers.shutdown();
        int tried = 0;
        for (Future<Integer> guess : guesses) tried += guess.get() == 403 ? 1 : 0;
        while (signIn("Cy", "another guess", "192.0.2.1").statusCode() == 403) tried++;

        assertThat(tried).isEqualTo(10);
        Miner.assertRefused(signIn("Cy", Miner.PASSWORD, "192.0.2.1"), 429, "too many wrong passwords");
        assertThat(signIn("Cy", Miner.PASSWORD, "192.0.2.2").statusCode()).isEqualTo(200);
        // Behind the stranger's own address: on the first device, or by the code.
        assertThat(host.send(
                                "POST",
                                "/api/sign-in",
                                Map.of("name", "Cy", "password", Miner.PASSWORD),
                                "X-Forwarded-For",
                                "192.0.2.1",
                                "Cabinet-Guest",
                                owner.secret)
                        .statusCode())
                .isEqualTo(200);
        assertThat(host.send(
                                "POST",
                                "/api/recovery",
                                Map.of("name", "Cy", "recoveryCode", code, "newPassword", "a newer one"),
                                "X-Forwarded-For",
                                "192.0.2.1")
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void sessionsEndByChoiceByRecoveryAndByAReset() throws Exception {
        Miner first = person("Di");
        String code = first.claim().get("recoveryCode").asText();
        Miner second = signedIn("Di", Miner.PASSWORD);
        assertThat(second.json("GET", "/api/me/sessions", null).findValuesAsText("current"))
                .containsExactlyInAnyOrder("true", "false");

        second.json("DELETE", "/api/me/sessions/others", null);
        assertThatThrownBy(first::play).hasMessageContaining("signed out");

        var recovery = Map.of(
                "name",
                "Di",
                "recoveryCode",
                code.toLowerCase(Locale.ROOT).replace('-', ' ').replace('0', 'o'),
                "newPassword",
                "a newer one");
        Miner third = withSecret(host.post("/api/recovery", recovery));
        Miner.assertRefused(host.send("POST", "/api/recovery", recovery), 403, "has been used");
        Miner.assertRefused(second.send("GET", "/api/me", null), 401, "signed out");
        Miner.assertRefused(
                third.send(
                        "PUT", "/api/me/password", Map.of("password", Miner.PASSWORD, "newPassword", "the newest one")),
                403,
                "password is wrong");
        third.json("PUT", "/api/me/password", Map.of("password", "a newer one", "newPassword", "the newest one"));

        String fromAdmin = host.post("/api/admin/profiles/" + first.identity() + "/reset", Map.of(), AS_ADMIN)
                .get("recoveryCode")
                .asText();
        Miner.assertRefused(third.send("GET", "/api/me", null), 401, "signed out");
        Miner.assertRefused(signIn("Di", "the newest one", "192.0.2.3"), 403, "an admin has reset");
        Miner fourth = withSecret(host.post(
                "/api/recovery", Map.of("name", "Di", "recoveryCode", fromAdmin, "newPassword", Miner.PASSWORD)));
        assertThat(fourth.json("GET", "/api/me", null).get("name").asText()).isEqualTo("Di");
    }

    @Test
    void aBackupHoldsAllOfItAndAnErasureLeavesNone() throws Exception {
        Miner eve = person("Evangeline");
        Miner rival = person("Fay");
        eve.claim();
        CompletableFuture<Admission> waiting = rival.queueForADuel();
        eve.connect(eve.queueForADuel().join());
        rival.connect(waiting.join()).awaitPlay();
        JsonNode result = eve.awaitPlay().dig(3).finish();
        assertThat(result.at("/ratings/" + result.get("you")).toString()).isEqualTo("{\"before\":1000,\"after\":1105}");
        String profile = "/api/admin/profiles/" + eve.identity();
        JsonNode before = host.get(profile);

        String zip = folder.resolve("backup.zip").toString();
        assertThat(Jar.run("backup", zip, "--url", host.url()).exitCode()).isZero();
        assertThat(Jar.run("restore", zip, "--data", folder.resolve("copy/data").toString())
                        .exitCode())
                .isZero();
        try (RunningHost copy = RunningHost.start(folder.resolve("copy"))) {
            assertThat(copy.get(profile)).isEqualTo(before);
            copy.post("/api/sign-in", Map.of("name", "Evangeline", "password", Miner.PASSWORD));
            copy.post("/api/admin/erasures", Map.of("player", "evangeline"), AS_ADMIN);
            assertErased(eve, copy);
        }

        Miner.assertRefused(
                eve.send("POST", "/api/me/erasure", Map.of("password", "not the one")), 403, "password is wrong");
        Admission seat = eve.client.join("solo", eve.name, Protocol.UDP);
        eve.connect(seat).awaitPlay();
        eve.json("POST", "/api/me/erasure", Map.of("password", Miner.PASSWORD));
        Miner.assertRefused(eve.send("POST", "/api/rejoin", Map.of("ticket", seat.ticket())), 410, "left");
        assertErased(eve, host);
        assertThat(rival.json("GET", "/api/me", null).at("/games/0/rating").asInt())
                .isEqualTo(895);
    }

    private static void assertErased(Miner person, RunningHost where) {
        assertThat(where.send("GET", "/api/me/export", null, "Cabinet-Guest", person.secret)
                        .body())
                .contains(
                        "\"name\":null",
                        "\"games\":[]",
                        "\"ratings\":{}",
                        "\"saved\":{}",
                        "\"sessions\":[]",
                        "\"matches\":[]");
        for (String path : List.of(
                "game-types/duel/scores",
                "game-types/duel/leaderboard",
                "admin/history.json",
                "admin/profiles?search=evan"))
            assertThat(where.get("/api/" + path).toString()).doesNotContain(person.name, person.identity());
    }

    private Miner person(String name) throws IOException {
        people.add(new Miner(name, host));
        return people.get(people.size() - 1);
    }

    private Miner signedIn(String name, String password) throws IOException {
        return withSecret(host.post("/api/sign-in", Map.of("name", name, "password", password)));
    }

    private Miner withSecret(JsonNode keys) throws IOException {
        people.add(new Miner("Whatever", host, keys.get("secret").asText()));
        return people.get(people.size() - 1);
    }

    private HttpResponse<String> signIn(String name, String password, String from) {
        return host.send("POST", "/api/sign-in", Map.of("name", name, "password", password), "X-Forwarded-For", from);
    }
}
