package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.Connection;
import cabinet.server.history.MatchRows;
import cabinet.server.storage.Database;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nodes and servers come and go. Each test leaves two nodes running. */
class ClusterFaultsTest extends TwoNodes {
    private static final String[] GRACE = {"Cabinet-Guest", "9".repeat(32)};

    @Test
    void aKilledNodesMatchesAndRoomsGoOnElsewhereAndItCatchesUpOnPluginsWhenItIsBack()
            throws IOException, InterruptedException {
        Connection moved = raceOn(two);
        Connection survivor = raceOn(one);
        PrivateRace room = roomOn(two);
        PrivateRace started = roomOn(two);
        Connection grace = connect(started.seat(), one);
        one.post(started.path() + "/start", null, started.asOwner());
        awaitRecorded(grace, null, one);
        assertThat(one.send("GET", "/api/me/open-matches", null, GRACE).body())
                .contains(grace.admission().matchId())
                .doesNotContain("playedThere");
        step(moved, 4);
        // Whatever the journal has by now, since a download waits for that.
        assertThat(two.send("GET", "/api/admin/history/" + moved.admission().matchId() + "/journal", null, AS_ADMIN)
                        .statusCode())
                .isEqualTo(200);

        two.close();

        assertThat(rejoinThrough(one, room.seat().ticket()).statusCode()).isEqualTo(503);
        assertThat(rejoinThrough(one, room.seat().ticket()).headers().firstValue("Retry-After"))
                .contains("1");
        assertThat(one.send("GET", "/api/me/open-matches", null, GRACE).statusCode())
                .as("not an empty list")
                .isEqualTo(503);
        eventually().until(() -> homeOf(moved.admission()).equals(one));
        step(moved, 5);
        assertThat(moved.parting().join().reason()).isEqualTo("finished");
        awaitRecorded(moved, "finished", one);
        assertThat(statusOf(moved, "result", one)).isEqualTo(200);
        eventually().until(() -> rejoinThrough(one, room.seat().ticket()).statusCode() == 200);
        assertThat(one.send("PATCH", room.path(), Map.of("bots", false), room.asOwner())
                        .statusCode())
                .isEqualTo(200);
        int wholeReplay = Replayed.ticksOf(moved.admission().matchId(), one);
        win(grace);
        stop(room.seat());
        win(survivor);
        win(race(one));

        install("2.0.0", one);
        two = startNode("two");
        eventually().until(() -> folder.resolve("two/data/recording").toFile().list().length == 0);
        assertThat(Replayed.ticksOf(moved.admission().matchId(), two))
                .as("the dead node's part has not replaced the whole")
                .isEqualTo(wholeReplay);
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
    void aPausedNodeThatWakesLetsGoOfItsMatchAndOneResultIsRecorded() throws Exception {
        Connection paused = raceOn(two);
        String matchId = paused.admission().matchId();
        awaitRecorded(paused, null, one);
        signal("STOP", two);
        try {
            // This waits in the paused node's socket, and would win the race there.
            var unused = paused.with(session -> {
                session.controls().send("step", 9);
                return true;
            });
            eventually().until(() -> homeOf(paused.admission()).equals(one));
        } finally {
            signal("CONT", two);
        }

        assertThat(paused.parting().join().reason()).isEqualTo("finished");
        awaitRecorded(paused, "finished", one);
        awaitEachOther();
        eventually().until(() -> !one.get("/api/admin/console").toString().contains(matchId));
        assertThat(one.output()).contains("is taken for dead");
        JsonNode record = two.get("/api/admin/history/" + matchId);
        assertThat(record.get("node").asText()).isEqualTo(Files.readString(folder.resolve("one/data/node")));
        assertThat(record.at("/standings/0/statistics/distance").asInt()).isEqualTo(9);
    }

    @Test
    void aMatchWhoseReplayACopyOfItsNodeHasOpenedDoesNotPlayOn() throws IOException {
        Connection exposed = raceOn(two);
        awaitRecorded(exposed, null, one);
        // Only a match without a journal is ever taken to be interrupted.
        one.post("/api/admin/erasures", Map.of("player", "Ada"), AS_ADMIN);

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
    void aSignalHandsMatchesOverAndADrainFinishesThemAndHandsOverItsRooms() throws IOException {
        Connection handed = raceOn(two);
        step(handed, 4);
        two.process().destroy();
        assertThat(two.process().onExit().join().exitValue()).isZero();
        two = startNode("two", "--drain-seconds", "600");
        step(handed, 5);
        assertThat(handed.parting().join().reason()).isEqualTo("finished");
        assertThat(homeOf(handed.admission())).isEqualTo(one);
        awaitEachOther();

        Connection playing = raceOn(two);
        Admission seat = playing.admission();
        PrivateRace made = roomOn(two);
        Admission waiting = made.seat();
        String room = made.path();
        String[] asOwner = made.asOwner();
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
    void aNodeThatIsCutOffFromBothServersStandsStillUntilItKnowsThatItsMatchIsStillItsOwn() throws IOException {
        Connection ada = raceOn(one);
        step(ada, 4);
        Admission before = ada.admission();
        String sameMatchButNoSeat = before.ticket().substring(0, 12) + "0".repeat(20);

        redis.stop();
        postgres.stop();
        eventually().until(() -> rejoinThrough(one, sameMatchButNoSeat).body().contains("brought back"));
        postgres.start();
        redis.start();

        step(ada, 5);
        assertThat(ada.parting().join().reason()).isEqualTo("finished");
        assertThat(ada.admission().ticket()).as("it was sent away").isNotEqualTo(before.ticket());
        awaitRecorded(ada, "finished", one);
        awaitEachOther();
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
        stop(first);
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

    /** A room with one seat, which nobody has connected to. */
    private record PrivateRace(String path, String ownerKey, Admission seat) {
        String[] asOwner() {
            return new String[] {"Cabinet-Room-Key", ownerKey};
        }
    }

    /** New matches go to the less loaded node, so one soon lands on the wanted one. Its client knows only the first node. */
    private Connection raceOn(RunningHost node) throws IOException {
        List<Connection> elsewhere = new ArrayList<>();
        Connection connection = race(one);
        for (; !homeOf(connection.admission()).equals(node); connection = race(one)) elsewhere.add(connection);
        elsewhere.forEach(TwoNodes::win);
        return connection;
    }

    private PrivateRace roomOn(RunningHost node) {
        while (true) {
            JsonNode created = node.post("/api/rooms", Map.of("gameType", "race", "options", Map.of("length", 5)));
            String path = "/api/rooms/" + created.get("code").asText();
            Admission seat = join(path, "Grace", one, GRACE);
            if (homeOf(seat).equals(node))
                return new PrivateRace(path, created.get("ownerKey").asText(), seat);
        }
    }

    /** Returns once the host has confirmed the step, or the match is over. */
    private static void step(Connection connection, int length) {
        Racers.command(connection, "step", length);
        eventually()
                .until(() -> connection.parting().isDone()
                        || connection
                                .with(session -> session.controls().waitingCommands() == 0)
                                .join());
    }

    private static HttpResponse<String> rejoinThrough(RunningHost node, String ticket) {
        return node.send("POST", "/api/rejoin", Map.of("ticket", ticket));
    }

    private void stop(Admission seat) {
        one.send("POST", "/api/admin/matches/" + seat.matchId() + "/stop", null, AS_ADMIN);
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
