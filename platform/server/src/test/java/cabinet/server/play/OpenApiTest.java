package cabinet.server.play;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.host.HostSettings;
import cabinet.server.host.SiteSettings;
import cabinet.server.host.TestSettings;
import cabinet.server.identity.AllowedOrigins;
import cabinet.server.json.Json;
import cabinet.server.play.OpenApiCall.Credential;
import cabinet.server.plugin.TestPlugin;
import cabinet.server.signin.SignInSettings;
import cabinet.server.webhook.WebhookTarget;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Holds docs/openapi.yaml against a real host. The tour fills each list before it reads it, as an empty one fits any schema. */
class OpenApiTest extends ArcadeTest {
    private static final List<String> PAGE_FILES = List.of(
            "GET /",
            "GET /frame.html",
            "GET /admin",
            "GET /admin/{path}",
            "GET /client/{path}",
            "GET /history/{path}",
            "GET /lib/preact/{path}",
            "GET /lib/uplot/{path}",
            "GET /lobby/{path}",
            "GET /players/{path}",
            "GET /sdk/{path}",
            "GET /ui/{path}");

    private static final String BETWEEN_NODES = "POST /api/nodes/";

    private static final String SITE_SECRET = "a secret of at least thirty-two bytes";
    private static final Credential ADMIN = new Credential("admin", Arcade.TOKEN);
    private static final Credential ADA = new Credential("guest", "a".repeat(32));
    private static final Credential BOB = new Credential("guest", "b".repeat(32));
    private static final Credential EVE = new Credential("guest", "e".repeat(32));

    /** Has what {@link TestGames} lack: a view, ranked play, a leaderboard and saved data. */
    private static final String GAME = "tour";

    private static final String RULES = """
            Saved<Integer> coins = Saved.of("coins", Codec.range(0, 99), 0);
            rules.players(2, 2).teams("Red", "Blue").teamScore((world, team) -> team).ranked(2).saves(coins);
            rules.statistic("Goals", player -> 3).leaderboard("Goals", Leader.HIGHEST);
            rules.playerOption(Option.of("hat", "Hat", Codec.bool(), false));
            """;
    private static final String GOALS = "highest:Goals";

    private final OpenApiDocument document = new OpenApiDocument();
    private final Set<String> toured = ConcurrentHashMap.newKeySet();
    private final HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private Path dropFolder;

    OpenApiTest() throws IOException {}

    /** The site has no route, so every post of the webhook fails. */
    @Override
    HostSettings settings(Path data) {
        site.start();
        URI hook = URI.create("http://127.0.0.1:" + site.getAddress().getPort() + "/hook");
        var webhook = new WebhookTarget(hook, "whsec_" + "abcd".repeat(8));
        var signIn = new SignInSettings(SITE_SECRET, null, null, null, false, Set.of());
        HostSettings usual = super.settings(data);
        dropFolder = usual.plugins();
        return TestSettings.behind(null, new SiteSettings(false, webhook, signIn, AllowedOrigins.NONE), usual);
    }

    @AfterEach
    void stopSite() {
        site.stop(0);
    }

    @Test
    void theDocumentHasTheRoutesOfTheHostAndNoOthers() {
        List<String> served = arcade.host.httpRoutes().stream()
                .filter(route -> !route.startsWith("HEAD "))
                // Javalin marks a parameter that may have slashes, and OpenAPI cannot.
                .map(route -> route.replace('<', '{').replace('>', '}'))
                .filter(route -> !PAGE_FILES.contains(route) && !route.startsWith(BETWEEN_NODES))
                .toList();

        assertThat(document.operations.values())
                .map(operation -> operation.method() + " " + operation.path())
                .containsExactlyInAnyOrderElementsOf(served);
    }

    @Test
    void everyOperationTakesAndAnswersWhatTheDocumentSays() throws Exception {
        Files.writeString(dropFolder.resolve("junk.jar"), "no plugin");
        readFiles(install("1").get("hash").asText());
        String ranked = playRanked();
        readResults(ranked);
        playInARoom();
        playAsAParty();
        chatByAScreen();
        moderate();
        crash();
        readHistory(ranked);
        resendToTheWebhook(ranked);
        keepAnAccount();
        correctAPlayer();
        managePlugins();
        administer();
        erase();

        assertThat(document.operations.keySet())
                .filteredOn(id -> !toured.contains(id))
                .as("the operations that were not toured")
                .isEmpty();
    }

    private void readFiles(String hash) {
        call("listGameTypes").ok();
        call("getClientPackage").ok();
        call("getGameTypings", GAME).ok();
        call("getGameSchema", hash, GAME).ok();
        call("getViewFile", hash, "main.js").ok();
        call("getViewFile", hash, "main.js").with("Range", "bytes=0-3").answers(206);
        call("reportViewError", hash)
                .sending(Map.of("message", "no canvas", "file", "view/main.js", "line", 2, "column", 1))
                .answers(204);
        // Between them, the bundled games have most kinds of codec.
        for (JsonNode version : admin("listPlugins").ok().findParents("viewErrors")) {
            for (JsonNode gameType : version.get("gameTypes"))
                call("getGameSchema", version.get("hash"), gameType.get("id")).ok();
        }
    }

    private String playRanked() throws IOException {
        call("joinQueue", GAME).as(EVE).sending(joining("Eve")).answers(202);
        call("leaveQueue", GAME).as(EVE).answers(204);
        call("joinQueue", GAME).as(ADA).sending(joining("Ada")).answers(202);
        // The queue pairs only so often.
        arcade.advance(Duration.ofSeconds(1));
        JsonNode bobs = call("joinQueue", GAME).as(BOB).sending(joining("Bob")).ok();
        JsonNode adas = call("joinQueue", GAME).as(ADA).sending(joining("Ada")).ok();
        JsonNode seat = rejoin(adas.get("ticket")).ok();
        String matchId = seat.get("matchId").asText();
        Connection ada = connect(call("rejoinMatch", matchId).as(ADA).ok());
        connect(rejoin(bobs.get("ticket")).ok());

        awaitAny(call("listOwnOpenMatches").as(ADA), "/items");
        awaitAny(call("listMatches"), "");
        awaitAny(admin("getConsole"), "/nodes/0/matches/0/systems");
        call("watchMatch", matchId).ok();
        awaitAny(admin("listHistory").with("outcome", "running"), "/items");
        admin("getMatchRecord", matchId).ok();
        admin("getJournal", matchId).ok();
        end(ada);
        ada.parting().join();
        return matchId;
    }

    private void readResults(String matchId) {
        awaitAny(call("getResult", matchId).as(ADA), "/ratings");
        call("getReplay", matchId).ok();
        awaitAny(call("listOwnMatches").as(ADA).with("limit", 1), "/items");
        awaitAny(call("getWinsLeaderboard", GAME).as(ADA), "");
        awaitAny(call("getScores", GAME).as(ADA).with("board", GOALS).with("period", "all"), "/lines");
    }

    private void playInARoom() throws IOException {
        JsonNode room = createRoom();
        JsonNode code = room.get("code");
        Credential owner = ownerOf(room);
        call("configureRoom", code)
                .as(owner)
                .sending(Map.of("options", Map.of("bonus", 4), "bots", true))
                .ok();
        call("getRoomQrCode", code).ok();
        call("joinRoom", code).as(EVE).sending(joining("Eve")).ok();
        JsonNode withoutEve =
                call("removeRoomPlayer", code, firstSeatIn(code)).as(owner).ok();
        call("undoRoomRemoval", code, withoutEve.at("/removed/0/id")).as(owner).ok();
        Connection ada = connect(call("joinRoom", code)
                .as(ADA)
                .sending(Map.of("name", "Ada", "protocol", 3, "team", "Red"))
                .ok());
        call("moveRoomPlayer", code, firstSeatIn(code))
                .as(ADA)
                .sending(Map.of("team", "Blue"))
                .ok();
        call("watchRoom", code).ok();
        call("startRoom", code).as(owner).ok();
        awaitOn(ada, session -> session.replica().with("player").size() == 4);
        end(ada);
        ada.parting().join();
        call("getRoomResult", code).ok();
        call("rematchRoom", code).as(owner).ok();
    }

    private void playAsAParty() throws IOException {
        JsonNode room = createRoom();
        JsonNode code = room.get("code");
        JsonNode seat = call("joinRoom", code).sending(joining("Pat")).ok();
        connect(seat);
        eventually()
                .until(() ->
                        call("getRoom", code).ok().at("/players/0/connected").asBoolean());
        call("playInPublic", code).as(ownerOf(room)).ok();
        assertThat(rejoin(seat.get("ticket")).answers(410).has("ticket")).isTrue();
    }

    private void chatByAScreen() throws IOException {
        JsonNode room = call("createRoom").sending(Map.of("gameType", "party")).answers(201);
        JsonNode place = call("openScreen", room.get("code")).as(ownerOf(room)).ok();
        JsonNode seat = call("joinRoom", room.get("code"))
                .as(EVE)
                .sending(joining("Eve"))
                .ok();
        connect(seat)
                .with(session -> {
                    session.controls().say("everyone", "hello");
                    return true;
                })
                .join();
        OpenApiCall report = call("reportChat").sending(Map.of("ticket", seat.get("ticket"), "line", 1));
        eventually().untilAsserted(() -> report.answers(204));
        admin("dismissChatReport", admin("listChatReports").ok().get(0).get("id"))
                .answers(204);
        admin("stopMatch", place.get("matchId")).answers(204);
    }

    private void moderate() throws JOSEException {
        Map<String, ?> kim = Map.of("name", "Kim", "sub", "kim", "protocol", 2, "claims", Map.of("level", 3));
        Map<String, ?> lee = Map.of("name", "Lee", "identity", "c".repeat(32));
        JsonNode match = admin("arrangeMatch")
                .sending(Map.of("gameType", "duel", "options", Map.of("bonus", 1), "players", List.of(kim, lee)))
                .answers(201);
        JsonNode seat = admin("listSeats", match.get("matchId")).ok().get(0);
        JsonNode identity = seat.get("identity");
        awaitAny(admin("getBanReach").with("identity", identity), "/seats");
        admin("kickPlayer", match.get("matchId"), seat.get("userId")).answers(204);

        JsonNode ban = admin("createBan")
                .sending(Map.of("identity", identity, "name", "Kim", "reason", "rude", "minutes", 5))
                .answers(201);
        admin("listBans").ok();
        OpenApiCall join = call("quickPlay", "crowd").as(signedIn("kim")).sending(joining("Kim"));
        assertThat(join.answers(403).has("until")).isTrue();
        admin("liftBan", ban.get("id")).answers(204);
        admin("stopMatch", join.ok().get("matchId")).answers(204);
    }

    private void crash() throws IOException {
        JsonNode seat = call("quickPlay", "gossip").sending(joining("Regret")).ok();
        connect(seat).parting().join();
        eventually().until(() -> admin("listPlugins").ok().findParent("happenedAt") != null);
        admin(
                        "getPluginFault",
                        admin("listPlugins").ok().findParent("happenedAt").get("id"))
                .ok();
        awaitAny(admin("getMatchRecord", seat.get("matchId")), "/fault");
    }

    private void readHistory(String matchId) {
        awaitAny(admin("listHistory").with("limit", 1), "/items");
        admin("listHistory")
                .with("cursor", admin("listHistory").with("limit", 1).ok().get("next"))
                .ok();
        admin("exportHistoryAsCsv")
                .with("gameType", GAME)
                .with("version", "1")
                .with("player", "Ada")
                .with("outcome", "finished")
                .with("from", "2020-01-01")
                .with("to", "2999-01-01T00:00:00Z")
                .ok();
        awaitAny(admin("exportHistoryAsJson"), "");
        awaitAny(admin("listPlayedGameTypes"), "");
        admin("getMatchRecord", matchId).ok();
        admin("getRecordedReplay", matchId).ok();
        admin("getJournalUsage").ok();
        admin("getReplayUsage").ok();
        admin("setReplayRetention")
                .sending(Map.of("maxDays", 30, "maxBytes", 5_000_000_000L))
                .ok();
    }

    private void resendToTheWebhook(String matchId) {
        awaitAny(admin("getWebhookStatus"), "/failures");
        admin("resendResult", matchId).answers(204);
        admin("resendFailedResults").answers(204);
    }

    private void keepAnAccount() {
        call("claimAccount")
                .as(ADA)
                .sending(Map.of("name", "Ada", "password", "the first one"))
                .answers(201);
        JsonNode changed = call("changePassword")
                .as(ADA)
                .sending(Map.of("password", "the first one", "newPassword", "the second one"))
                .ok();
        call("signIn")
                .sending(Map.of("name", "Ada", "password", "the second one"))
                .ok();
        call("listOwnSessions").as(ADA).ok();
        call("endOwnSession", "others").as(ADA).answers(204);
        awaitAny(call("getOwnProfile").as(ADA), "/games/0/bests");
        call("getOwnProfile").as(new Credential("guest", "f".repeat(32))).ok();
        awaitAny(call("exportOwnData").as(ADA), "/matches");
        call("getProfile").with("name", "Ada").ok();
        awaitAny(call("listProfileMatches").with("name", "Ada"), "/items");
        call("recoverAccount")
                .sending(Map.of(
                        "name", "Ada", "recoveryCode", changed.get("recoveryCode"), "newPassword", "the third one"))
                .ok();
        call("getOwnProfile").as(ADA).answers(401);
    }

    private void correctAPlayer() {
        JsonNode id = admin("searchPlayers").with("search", "Ada").ok().at("/items/0/id");
        admin("getPlayer", id).ok();
        admin("renamePlayer", id).sending(Map.of("name", "Adele")).ok();
        admin("correctSavedData", id, GAME)
                .sending(Map.of("set", Map.of("coins", 5), "remove", List.of("gems")))
                .ok();
        admin("correctScore", id, GAME)
                .sending(Map.of("board", GOALS, "value", 9))
                .ok();
        admin("removeScore", id, GAME).with("board", GOALS).ok();
        admin("signPlayerOut", id).ok();
        admin("resetAccount", id).ok();
    }

    private void managePlugins() {
        install("2");
        admin("installPlugin").uploading("file", plugin("2")).ok();
        admin("rollBackPlugin", GAME).ok();
        admin("enablePluginVersion", GAME, "2").ok();
        admin("disablePlugin", GAME).ok();
        admin("listPlugins").ok();
        admin("enablePlugin", GAME).ok();
        admin("removePluginVersion", GAME, "1").ok();
        admin("removePlugin", GAME).ok();
        // By the host's clock, a broken file in the drop folder may still be on its way.
        eventually().until(() -> {
            arcade.advance(Duration.ofMinutes(1));
            return !admin("listPlugins").ok().get("refused").isEmpty();
        });
    }

    private void administer() {
        call("getHealth").ok();
        call("getAdminSession").ok();
        admin("openAdminSession").answers(204);
        admin("closeAdminSession").answers(204);
        admin("getMetrics").ok();
        admin("getBackup").ok();
        JsonNode newest = admin("listAuditEntries").ok().at("/items/0/id");
        admin("listAuditEntries").with("after", newest).ok();
    }

    private void erase() {
        call("eraseSelf").as(BOB).sending(Map.of()).ok();
        admin("erasePlayer").sending(Map.of("player", "Adele")).ok();
        admin("exportHistoryAsJson").ok();
    }

    private OpenApiCall call(String operationId, Object... pathValues) {
        return new OpenApiCall(arcade, document, toured, operationId, pathValues);
    }

    private OpenApiCall admin(String operationId, Object... pathValues) {
        return call(operationId, pathValues).as(ADMIN);
    }

    private OpenApiCall rejoin(JsonNode ticket) {
        return call("rejoinByTicket").sending(Map.of("ticket", ticket));
    }

    private JsonNode install(String version) {
        return admin("installPlugin").uploading("file", plugin(version)).answers(201);
    }

    private JsonNode createRoom() {
        return call("createRoom").sending(Map.of("gameType", "doubles")).answers(201);
    }

    private JsonNode firstSeatIn(JsonNode code) {
        return call("getRoom", code).ok().at("/players/0/seat");
    }

    private Connection connect(JsonNode admission) throws IOException {
        return arcade.client.connect(Json.MAPPER.convertValue(admission, Admission.class), session -> {});
    }

    /** Repeats a read until the list or object at the pointer has something in it. */
    private static void awaitAny(OpenApiCall read, String pointer) {
        eventually().pollDelay(Duration.ZERO).until(() -> !read.ok().at(pointer).isEmpty());
    }

    private static byte[] plugin(String version) {
        return TestPlugin.java(GAME, version, RULES, "").zip();
    }

    private static Map<String, ?> joining(String name) {
        return Map.of("name", name, "protocol", 2);
    }

    private static Credential ownerOf(JsonNode room) {
        return new Credential("roomKey", room.get("ownerKey").asText());
    }

    private static Credential signedIn(String subject) throws JOSEException {
        var claims = new JWTClaimsSet.Builder()
                .subject(subject)
                .claim("exp", Instant.now().plusSeconds(600).getEpochSecond());
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims.build());
        token.sign(new MACSigner(SITE_SECRET));
        return new Credential("token", token.serialize());
    }
}
