package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cabinet.client.CabinetClient;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Accounts, saved data, the queue and parties, through either of two nodes. */
class PlayersInAClusterTest extends TwoNodes {
    @BeforeAll
    void installTheMine() throws Exception {
        Miner.install(Miner.PLUGIN, one);
        eventually().until(() -> two.get("/api/game-types").toString().contains("gangs"));
    }

    @Test
    void anAccountAndItsCoinsAreTheSameOnBothNodesAndInUseOnOnlyOne() throws Exception {
        Miner ada = opened(new Miner("Ada", one));
        ada.claim();
        Miner phone = opened(new Miner(
                "Ada", two, opened(new CabinetClient(URI.create(two.url()))).signIn("ada", Miner.PASSWORD)));
        ada.play().dig(3);

        assertThatThrownBy(phone::play).hasMessageContaining("another tab or on another device");
        ada.seat.leave().join();
        assertThat(phone.play().dig(1).shown).isEqualTo(4);
        phone.finish();

        phone.json("POST", "/api/me/erasure", Map.of("password", Miner.PASSWORD));
        Miner.assertRefused(one.send("GET", "/api/me", null, "Cabinet-Guest", phone.secret), 401, "signed out");
        assertThat(ada.play().shown).isZero();
    }

    @Test
    void aSitesPlayerIsKnownInARoomThroughEitherNode() throws Exception {
        SignedJWT token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                JWTClaimsSet.parse(
                        Map.of("sub", "7", "name", "Sue", "exp", Instant.now().getEpochSecond() + 600)));
        token.sign(new MACSigner(Jar.SIGN_IN_SECRET));
        String code =
                one.post("/api/rooms", Map.of("gameType", "gangs")).get("code").asText();

        for (RunningHost node : List.of(one, two)) {
            CabinetClient client =
                    opened(new CabinetClient(URI.create(node.url()))).useToken(token::serialize);
            assertThat(client.joinRoom(code, "Another").name()).startsWith("Sue");
            assertThatThrownBy(() -> client.useToken(() -> "nonsense").joinRoom(code, "Sue"))
                    .hasMessageContaining("not a signed JWT");
        }
    }

    @Test
    void ofTwoSeatsTakenAtOnceOnlyOnePlays() throws Exception {
        Miner here = opened(new Miner("Bob", one));
        Miner there = opened(here.through(two));
        Admission first = here.client.join("solo", "Bob", Protocol.UDP);
        Admission second = there.client.join("solo", "Bob", Protocol.UDP);

        here.connect(first).order("dig");
        there.connect(second).order("dig");

        CompletableFuture.anyOf(here.seat.parting(), there.seat.parting()).join();
        Miner refused = here.seat.parting().isDone() ? here : there;
        assertThat(refused.seat.parting().join().reason()).isEqualTo("playing-elsewhere");
        assertThat(refused.shown).isNegative();
        Miner playing = (refused.equals(here) ? there : here).awaitPlay().dig(2);
        playing.finish();
        assertThat(coinsOf(here)).isEqualTo(playing.shown);
    }

    @Test
    void noCoinIsLostWithANodeOrWhileTheDatabaseIsAway() throws Exception {
        Miner cy = opened(new Miner("Cy", one)).play();
        RunningHost home = homeOf(cy.seat.admission());
        RunningHost other = otherThan(home);
        Miner viaOther = opened(cy.through(other));
        viaOther.connect(viaOther.client.rejoin(cy.seat.admission().ticket())).awaitPlay();
        cy.close();

        postgres.stop();
        viaOther.dig(5);
        assertThatThrownBy(opened(new Miner("Di", other))::play).hasMessageContaining("saved data cannot be read");
        postgres.start();
        eventually().ignoreExceptionsInstanceOf(AssertionError.class).until(() -> coinsOf(viaOther) == 5);

        viaOther.order("steadily");
        eventually().until(() -> viaOther.shown > 90);
        home.close();
        Thread.sleep(100);
        int seen = viaOther.mostShown;
        assertThat(coinsOf(viaOther)).isBetween(seen, seen + 5);
        eventually().until(() -> viaOther.shown > seen + 10);
        viaOther.order("rest");
        eventually().until(() -> viaOther.own("steady").equals(false));
        JsonNode result = viaOther.finish();
        assertThat(coinsOf(viaOther))
                .isEqualTo(viaOther.mostShown)
                .isEqualTo(result.at("/standings/0/statistics/Dug").asInt());

        if (home.equals(one)) one = startNode("one");
        else two = startNode("two");
        awaitEachOther();
        assertThat(coinsOf(viaOther)).isEqualTo(viaOther.mostShown);
    }

    @Test
    void theQueueIsOneAndLeavingLoses() throws Exception {
        Miner eve = opened(new Miner("Eve", one));
        Miner fay = opened(new Miner("Fay", two));
        assertThat(eve.json("POST", "/api/game-types/duel/queue", Map.of("name", "Eve", "protocol", 1))
                        .toString())
                .contains("\"ticket\":null", "\"rating\":1000", "\"waiting\":1");
        var waiting = eve.queueForADuel();
        fay.connect(fay.queueForADuel().join());
        eve.connect(waiting.join()).awaitPlay().dig(9).seat.leave().join();

        JsonNode result = fay.awaitPlay().finish();

        assertThat(result.get("ranked").asBoolean()).isTrue();
        assertThat(result.get("standings").findValuesAsText("name")).containsExactly("Fay", "Eve");
        assertThat(one.get("/api/game-types/duel/scores?board=highest:Dug").findValuesAsText("name"))
                .containsExactly("Eve", "Fay");
        assertThat(one.get("/api/game-types/duel/scores?board=lowest:Dug").findValuesAsText("name"))
                .containsExactly("Fay");

        String scores = "/api/admin/profiles/" + eve.identity() + "/scores/duel";
        assertThat(two.send("DELETE", scores + "?board=highest:Dug", null, AS_ADMIN)
                        .body())
                .doesNotContain("highest:Dug");
        Miner.assertRefused(two.send("PUT", scores, Map.of("board", "highest:Dug"), AS_ADMIN), 400, "is missing");
        assertThat(two.send("PUT", scores, Map.of("board", "highest:Dug", "value", 77), AS_ADMIN)
                        .body())
                .contains("\"value\":77");
        assertThat(result.at("/ratings/" + result.get("you") + "/after").asInt())
                .isEqualTo(1105);
        assertThat(eve.json("GET", "/api/game-types/duel/scores?period=day", null)
                        .get("lines")
                        .valueStream()
                        .map(line -> line.get("name").asText() + line.get("value") + line.get("you")))
                .containsExactly("Fay1105false", "Eve895true");
        assertThat(one.get("/api/admin/profiles?search=fa").findValuesAsText("name"))
                .containsExactly("Fay");
    }

    @Test
    void aRankedMatchThatSomebodyLeavesBeforeItsStartIsCalledOff() throws Exception {
        Miner kit = opened(new Miner("Kit", one));
        Miner lou = opened(new Miner("Lou", two));
        var waiting = kit.queueForADuel();
        Admission ofLou = lou.queueForADuel().join();
        awaitPhase(kit.connect(waiting.join()).seat, "waiting");

        one.post("/api/admin/bans", Map.of("identity", lou.identity(), "reason", "a test"), AS_ADMIN);

        assertThat(kit.seat.parting().join().reason()).isEqualTo("unmatched");
        assertThat(two.send("GET", "/api/matches/" + ofLou.matchId() + "/result", null)
                        .statusCode())
                .isEqualTo(404);
        eventually().until(() -> !two.get("/api/admin/bans").isEmpty());
        Miner.assertRefused(
                lou.send("POST", "/api/game-types/duel/queue", Map.of("name", "Lou", "protocol", 1)), 403, "banned");
    }

    @Test
    void aPartyLandsInOneMatchOnOneTeam() throws Exception {
        Miner stranger = opened(new Miner("Gus", one)).join("gangs");
        Miner another = opened(new Miner("Hal", two)).join("gangs");
        JsonNode room = two.post("/api/rooms", Map.of("gameType", "gangs"));
        String code = room.get("code").asText();
        List<Miner> friends = List.of(opened(new Miner("Ida", one)), opened(new Miner("Jo", two)));
        for (Miner friend : friends)
            awaitPhase(friend.connect(friend.client.joinRoom(code, friend.name, Protocol.UDP)).seat, "waiting");

        one.post(
                "/api/rooms/" + code + "/play-in-public",
                Map.of(),
                "Cabinet-Room-Key",
                room.get("ownerKey").asText());

        for (Miner friend : friends) {
            assertThat(friend.seat.parting().join().reason()).isEqualTo("moved");
            friend.connect(friend.client.rejoin(friend.seat.admission().ticket()));
            assertThat(friend.seat.admission().matchId())
                    .isEqualTo(stranger.seat.admission().matchId());
        }
        another.awaitPlay();
        Map<String, String> teams = friends.get(0)
                .awaitPlay()
                .finish()
                .get("standings")
                .valueStream()
                .collect(Collectors.toMap(
                        line -> line.get("name").asText(),
                        line -> line.get("team").asText()));
        assertThat(teams.get("Ida"))
                .isEqualTo(teams.get("Jo"))
                .isNotEqualTo(teams.get("Gus"))
                .isNotEqualTo(teams.get("Hal"));
    }

    private static int coinsOf(Miner person) {
        return person.host
                .get("/api/admin/profiles/" + person.identity())
                .at("/saved/solo/coins")
                .asInt();
    }
}
