package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.history.MatchRows;
import cabinet.server.storage.Database;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nodes and servers come and go. Each test leaves two nodes running. */
class ClusterFaultsTest extends TwoNodes {
    @Test
    void aKilledNodesMatchesAreInterruptedAndItCatchesUpOnPluginsWhenItIsBack()
            throws IOException, InterruptedException {
        Connection doomed = raceOn(two);
        Connection survivor = raceOn(one);
        eventually().until(() -> isListed(doomed, one));
        awaitRecorded(doomed, null, one);

        two.close();
        eventually().until(() -> !isListed(doomed, one));
        awaitRecorded(doomed, "interrupted", one);
        assertThat(statusOf(doomed, "result", one)).as("only a guess so far").isEqualTo(404);
        win(survivor);
        win(race(one));

        install("2.0.0", one);
        two = startNode("two");
        assertThat(statusOf(doomed, "result", one)).isEqualTo(200);
        assertThat(versionOn(two)).isEqualTo("2.0.0");
        two.send("POST", "/api/admin/plugins/race/rollback", null, AS_ADMIN);
        eventually().until(() -> versionOn(one).equals("1.0.0"));
        one.send("POST", "/api/admin/plugins/race/disable", null, AS_ADMIN);
        eventually().until(() -> versionOn(two).isEmpty());
        two.send("POST", "/api/admin/plugins/race/enable", null, AS_ADMIN);
        eventually().until(() -> !versionOn(one).isEmpty());
        awaitEachOther();
    }

    @Test
    void aPausedNodesMatchHasNoResultOrReplayAndPlaysOnWhenItWakes() throws Exception {
        Connection paused = raceOn(two);
        awaitRecorded(paused, null, one);
        eventually().until(() -> isListed(paused, one));

        signal("STOP", two);
        try {
            eventually().until(() -> !isListed(paused, one));
            String record = "/api/admin/history/" + paused.admission().matchId();
            eventually()
                    .during(Duration.ofSeconds(3))
                    .until(() -> one.get(record).get("outcome").isNull());
        } finally {
            signal("CONT", two);
        }

        awaitEachOther();
        for (RunningHost node : List.of(one, two)) {
            assertThat(statusOf(paused, "result", node)).isEqualTo(404);
            assertThat(statusOf(paused, "replay", node)).isEqualTo(404);
        }
        win(paused);
        awaitRecorded(paused, "finished", one);
    }

    @Test
    void aMatchWhoseReplayACopyOfItsNodeHasOpenedDoesNotPlayOn() throws IOException {
        Connection exposed = raceOn(two);
        awaitRecorded(exposed, null, one);

        // What a copy of the folder does at its start, if the node hangs and has lost its lock.
        try (Database database = Database.shared(databaseUrl)) {
            String node = one.get("/api/admin/history/" + exposed.admission().matchId())
                    .get("node")
                    .asText();
            new MatchRows(database).interruptUnfinished(node);
        }

        assertThat(exposed.parting().join().reason()).isEqualTo("interrupted");
        assertThat(statusOf(exposed, "result", one)).isEqualTo(200);
    }

    @Test
    void aDrainingNodeFinishesItsMatchesAndHandsOverItsRooms() throws IOException {
        Connection playing = raceOn(two);
        Admission seat = playing.admission();
        List<String> rooms = new ArrayList<>();
        JsonNode created;
        Admission waiting;
        do {
            created = two.post("/api/rooms", Map.of("gameType", "race", "options", Map.of("length", 5)));
            rooms.add("/api/rooms/" + created.get("code").asText());
            waiting = join(rooms.get(rooms.size() - 1), "Grace", one);
        } while (!homeOf(waiting).equals(two));
        String room = rooms.get(rooms.size() - 1);
        String[] asOwner = {"Cabinet-Room-Key", created.get("ownerKey").asText()};
        Connection grace = connect(waiting, one);

        two.process().destroy();
        eventually().until(() -> two.send("GET", "/healthz", null).statusCode() == 503);
        Connection newcomer = race(two);
        assertThat(homeOf(newcomer.admission())).isEqualTo(one);
        assertThat(join(room, "Late", one).matchId()).isEqualTo(waiting.matchId());
        one.post(room + "/start", null, asOwner);
        awaitPhase(grace, "running");
        win(grace);
        win(playing);
        win(newcomer);
        assertThat(playing.admission()).as("never had to rejoin").isEqualTo(seat);
        assertThat(two.process().onExit().join().exitValue()).isZero();

        assertThat(one.post(room + "/rematch", null, asOwner)
                        .at("/options/length")
                        .asInt())
                .isEqualTo(5);
        assertThat(homeOf(join(room, "Grace", one))).isEqualTo(one);
        awaitRecorded(playing, "finished", one);
        two = startNode("two");
        awaitEachOther();
    }

    @Test
    void withoutRedisMatchesGoOnAndAnEmptiedOneIsRebuilt() throws IOException {
        Connection ada = raceOn(two);
        redis.run("FLUSHALL");
        assertThat(one.send("POST", "/api/matches/" + ada.admission().matchId() + "/watch", null)
                        .statusCode())
                .isEqualTo(200);

        redis.stop();
        eventually().until(() -> !isListed(ada, one));
        win(race(one));
        assertThat(one.send("POST", "/api/matches/" + ada.admission().matchId() + "/watch", null)
                        .statusCode())
                .isEqualTo(200);

        redis.start();
        eventually().until(() -> isListed(ada, one));
        awaitRecorded(ada, null, one);
        win(ada);
        awaitRecorded(ada, "finished", one);
    }

    @Test
    void aMatchThatWasWaitingWhenRedisWasEmptiedGoesOnFilling() throws IOException {
        Admission first = join("/api/game-types/breakout99", "Ada", one);
        RunningHost other = otherThan(homeOf(first));
        eventually()
                .until(() ->
                        other.get("/api/matches").findValuesAsText("matchId").contains(first.matchId()));

        redis.run("FLUSHALL");

        assertThat(join("/api/game-types/breakout99", "Grace", other).matchId()).isEqualTo(first.matchId());
        one.send("POST", "/api/admin/matches/" + first.matchId() + "/stop", null, AS_ADMIN);
    }

    @Test
    void withoutPostgresMatchesGoOnAndResultsAreWrittenOnceItIsBack() throws IOException {
        Connection before = race(one);
        postgres.stop();
        win(before);
        Connection during = race(two);
        win(during);
        Connection firstOfItsKind = connect(join("/api/game-types/eights", "Ada", one), one);
        RunningHost away = otherThan(homeOf(during.admission()));
        assertThat(away.send("GET", "/api/matches/" + during.admission().matchId() + "/result", null)
                        .statusCode())
                .isEqualTo(200);
        assertThat(one.send("GET", "/api/game-types/race/leaderboard", null).body())
                .contains("\"status\":503", "database");
        assertThat(firstOfItsKind.leave().join().reason()).isEqualTo("left");

        postgres.start();
        for (Connection played : List.of(before, during)) {
            RunningHost other = otherThan(homeOf(played.admission()));
            eventually()
                    .until(() -> other.send("GET", "/api/admin/history", null, AS_ADMIN)
                            .body()
                            .contains(played.admission().matchId()));
            awaitRecorded(played, "finished", other);
            eventually()
                    .until(() -> other.send(
                                            "GET",
                                            "/api/matches/" + played.admission().matchId() + "/replay",
                                            null)
                                    .statusCode()
                            == 200);
        }
    }

    /** New matches go to the less loaded node, so one soon lands on the wanted one. */
    private Connection raceOn(RunningHost node) throws IOException {
        List<Connection> elsewhere = new ArrayList<>();
        Connection connection = race(node);
        for (; !homeOf(connection.admission()).equals(node); connection = race(node)) elsewhere.add(connection);
        elsewhere.forEach(TwoNodes::win);
        return connection;
    }

    private static boolean isListed(Connection connection, RunningHost node) {
        return node.get("/api/matches")
                .findValuesAsText("matchId")
                .contains(connection.admission().matchId());
    }

    private static int statusOf(Connection connection, String part, RunningHost node) {
        return node.send("GET", "/api/matches/" + connection.admission().matchId() + "/" + part, null)
                .statusCode();
    }

    private static void signal(String name, RunningHost node) throws Exception {
        assertThat(new ProcessBuilder(
                                "sh",
                                "-c",
                                "kill -" + name + " " + node.process().pid())
                        .start()
                        .waitFor())
                .isZero();
    }
}
