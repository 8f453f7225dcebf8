package cabinet.server.resume;

import static cabinet.server.play.Arcade.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.sim.Simulation;
import cabinet.server.backup.Restore;
import cabinet.server.cli.Cabinet;
import cabinet.server.host.AdminHost;
import cabinet.server.identity.GuestIdentities;
import cabinet.server.identity.NameRedactor;
import cabinet.server.journal.JournalFormat;
import cabinet.server.journal.JournalReader;
import cabinet.server.json.Json;
import cabinet.server.plugin.TestPlugin;
import cabinet.wire.Admission;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;

/** What a host's next start makes of its matches and rooms. */
class RestartTest extends RestartedHost {
    @Test
    void seatsSpectatorsRoomsAndOwnersComeBackOnTheVersionThatTheyBeganOn() throws IOException {
        Table running = runningTable(false);
        Table waiting = waitingTable(true);
        Admission spectator = admission(host.send("POST", running.path() + "/watch"));
        JsonNode empty =
                post("/api/rooms", Map.of("gameType", "cards", "bots", false)).json();
        host.send("DELETE", waiting.path() + "/players/1", waiting.asOwner());
        install(cards("2", Map.of("POINTS", "2")));
        assertThat(host.admin("DELETE", "plugins/cards/versions/1").status()).isBetween(200, 299);

        restart();

        for (Admission seat : List.of(running.ada(), running.bob(), spectator, waiting.ada())) {
            assertThat(admission(rejoin(seat)))
                    .extracting(Admission::matchId, Admission::userId, Admission::name, Admission::version)
                    .containsExactly(seat.matchId(), seat.userId(), seat.name(), "1");
        }
        assertThat(rejoin(waiting.bob()).status()).isEqualTo(404);
        assertThat(join(waiting.path(), "Bob", BOB).detail()).contains("removed you");
        assertThat(join(running.path(), "Eve").status()).isEqualTo(409);
        assertThat(host.send("GET", waiting.path()).json().at("/options/slow").asBoolean())
                .isTrue();
        assertThat(host.send("POST", waiting.path() + "/start", running.asOwner())
                        .status())
                .isEqualTo(403);
        assertThat(host.send("POST", waiting.path() + "/start", waiting.asOwner())
                        .status())
                .isEqualTo(200);
        assertThat(host.send("GET", "/api/rooms/" + empty.get("code").asText())
                        .json()
                        .get("bots")
                        .asBoolean())
                .isFalse();

        host.admin("POST", "matches/" + running.matchId() + "/stop");
        awaitJournal(running, "null");
        assertThat(recordOf(running).findValuesAsText("Points")).containsExactly("1", "1");
        restart();

        assertThat(rejoin(running.ada()).json().get("reason").asText()).isEqualTo("stopped");
        assertThat(host.send("GET", running.path() + "/result")
                        .json()
                        .get("matchId")
                        .asText())
                .isEqualTo(running.matchId());
        assertThat(host.send("POST", running.path() + "/rematch", running.asOwner())
                        .json()
                        .get("round")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void noTicketOrOwnersKeyIsStored() throws IOException {
        Table table = runningTable(false);
        stop();

        assertThat(Files.readString(journalOf(table), StandardCharsets.ISO_8859_1))
                .contains("Ada")
                .doesNotContain(table.ada().ticket());
        assertThat(Files.readString(folder.resolve("data/cabinet.mv.db"), StandardCharsets.ISO_8859_1))
                .contains(table.matchId())
                .doesNotContain(table.ownerKey());
    }

    @Test
    void aJournalThatCannotBeTrustedEndsItsMatchWithTheCause() throws IOException {
        List<Table> tables = Stream.generate(() -> runningTable(false)).limit(5).toList();
        stop();
        byte[] bytes = Files.readAllBytes(journalOf(tables.get(0)));
        bytes[bytes.length / 2] ^= 1;
        Files.write(journalOf(tables.get(0)), bytes);
        Files.delete(journalOf(tables.get(1)));
        rewrite(tables.get(2), Instant.now().minus(Duration.ofMinutes(11)), note -> note);
        rewrite(
                tables.get(3),
                Instant.now(),
                note -> note.replace("\"engine\":" + Simulation.REVISION, "\"engine\":0"));
        Files.write(journalOf(tables.get(4)), new byte[] {0, 0, 1}, StandardOpenOption.APPEND);

        start();

        assertInterrupted(tables.get(0), "its checksum is wrong");
        assertInterrupted(tables.get(1), "it is missing");
        assertInterrupted(tables.get(2), "away for too long when it could be resumed: 11 minutes");
        assertInterrupted(tables.get(3), "it began on revision 0 of the engine");
        // A frame that was cut is no damage, now or once more has been written.
        Admission again = admission(rejoin(tables.get(4).ada()));
        restart();
        admission(rejoin(again));
    }

    @Test
    void aCrashKeepsItsJournalWhichThrowsAgainUntilTheGameIsFixed() throws IOException {
        Table table = runningTable(false);
        try (CabinetClient client = new CabinetClient(URI.create(host.url()))) {
            Connection ada =
                    client.connect(table.ada(), session -> session.controls().send("trip", true));
            assertThat(ada.parting().join().reason()).isEqualTo("crashed");
        }
        awaitJournal(table, "crashed");
        restart();
        assertThat(host.send("GET", "/api/admin/history/" + table.matchId() + "/journal", ADA)
                        .status())
                .isEqualTo(401);
        String journal = download("history/" + table.matchId() + "/journal").toString();

        JsonNode again = Json.MAPPER.readTree(rerun(1, journal, cards("1", Map.of()), "--json"));
        assertThat(again.at("/error/summary").asText())
                .contains("Ada tripped")
                .isEqualTo(recordOf(table).at("/fault/summary").asText());
        assertThat(again.get("differsAtTick").isNull()).isTrue();
        String tick = again.at("/error/tick").asText();
        assertThat(rerun(1, journal, cards("1", Map.of())))
                .contains("The game throws at tick " + tick + ":", "game.js:6");
        assertThat(rerun(0, journal, cards("2", Map.of("TRIP", "", "POINTS", "2"))))
                .contains(
                        "differs from the journal's by tick 0",
                        "gets past the crash, to the journal's end at tick " + tick);
        assertThat(rerun(1, journal, cards("2", Map.of("\"trip\", bool()", "\"trip\", range(0, 9)"))))
                .contains("does not declare the command \"trip\" as the journal's did");
        assertThat(rerun(1, journal, TestPlugin.script("other", "1")))
                .contains("the journal is of the game type \"cards\"");
        assertThat(rerun(1, download("history/" + table.matchId() + "/replay").toString(), cards("1", Map.of())))
                .contains("does not begin as a journal does");

        post("/api/admin/erasures", Map.of("player", "bob"), AdminHost.BEARER);
        assertThat(journalOf(table)).doesNotExist();
        assertThat(host.admin("GET", "history/" + table.matchId() + "/journal").status())
                .isEqualTo(404);
    }

    @Test
    void aCrashBetweenTicksIsRerunTooAndACutFileSaysSo() throws IOException {
        TestPlugin faulty =
                cards("2", Map.of("TRIP", "p.points = 2;", "p.name === \"Bob\"", "p.points === 1 || p.nonsense.at"));
        install(faulty);
        Table table = runningTable(false);
        try (CabinetClient client = new CabinetClient(URI.create(host.url()))) {
            client.connect(table.ada(), session -> session.controls().send("trip", true))
                    .parting()
                    .join();
        }
        awaitJournal(table, "crashed");
        Path journal = download("history/" + table.matchId() + "/journal");

        assertThat(rerun(1, journal.toString(), faulty)).contains("The game throws at tick", "nonsense");
        assertThat(rerun(0, journal.toString(), cards("3", Map.of("TRIP", "p.points = 2;"))))
                .contains("the host failed after that tick");
        byte[] bytes = Files.readAllBytes(journal);
        Files.write(journal, Arrays.copyOf(bytes, new String(bytes, StandardCharsets.ISO_8859_1).indexOf("started")));
        assertThat(rerun(0, journal.toString(), faulty)).contains("or the file is cut short");
    }

    @Test
    void aMatchWithAnErasedPlayerPlaysOnWithoutAJournalAndIsInterruptedAtShutdown() throws IOException {
        Table table = runningTable(false);

        post("/api/admin/erasures", Map.of("player", "Bob"), AdminHost.BEARER);

        assertThat(journalOf(table)).doesNotExist();
        assertThat(post("/api/matches/" + table.matchId() + "/rejoin", Map.of(), BOB)
                        .status())
                .isEqualTo(200);
        restart();
        assertInterrupted(table, "had no journal");
    }

    @Test
    void anErasedNameLeavesTheStoredRoomsThatRemovedItsOwner() throws IOException {
        List<Table> tables = List.of(waitingTable(false), waitingTable(false));
        for (Table table : tables) host.send("DELETE", table.path() + "/players/1", table.asOwner());
        host.admin("POST", "matches/" + tables.get(0).matchId() + "/stop");
        eventually().until(() -> host.host.matches().all().size() == 1);
        restart();
        admission(rejoin(tables.get(1).ada()));

        post("/api/admin/erasures", Map.of("player", "Bob"), AdminHost.BEARER);
        restart();

        for (Table table : tables) {
            assertThat(settled(() -> host.send("GET", table.path()))
                            .json()
                            .at("/removed/0/name")
                            .asText())
                    .isEqualTo(NameRedactor.ERASED);
        }
    }

    @Test
    void slowMatchesSleepWakeForTheirPlayersAloneAndAreBackedUp() throws IOException {
        List<Table> tables = Stream.generate(() -> runningTable(true)).limit(6).toList();
        install(cards("2", Map.of("SLEEP", "0")));
        Table overdue = runningTable(true);
        assertThat(settled(() -> host.send("GET", "/api/me/open-matches", ADA))
                        .json()
                        .findValuesAsText("asleep"))
                .hasSize(7)
                .contains("false");
        for (Table table : tables) awaitJournal(table, "asleep");
        awaitJournal(overdue, "asleep");
        assertThat(host.host.matches().all()).isEmpty();
        Path backup = download("backup");
        stop();
        PathUtils.deleteDirectory(folder.resolve("data"));
        new Restore(backup).intoFolder(folder.resolve("data"));
        start();

        assertThat(host.admin("GET", "journals").json().get("asleep").asInt()).isEqualTo(7);
        assertThat(host.send("GET", "/api/me/open-matches", BOB).json().findValuesAsText("yourTurn"))
                .hasSize(7)
                .containsOnly("true");
        assertThat(host.send("GET", "/api/me/open-matches", ADA).json().findValuesAsText("yourTurn"))
                .hasSize(7)
                .containsOnly("false");
        Table first = tables.get(0);
        JsonNode room = host.send("GET", first.path()).json();
        assertThat(room.get("asleep").asBoolean()).isTrue();
        assertThat(room.get("players").findValuesAsText("name")).containsExactly("Ada", "Bob");
        assertThat(room.at("/game/sleepsForSeconds").asInt()).isEqualTo(3600);
        assertThat(host.upgrade(first.path() + "/live")).isEqualTo(101);
        String[] eve = {"Cabinet-Guest", "e".repeat(32)};
        assertThat(join(first.path(), "Ada", eve).status()).isEqualTo(409);
        assertThat(host.send("POST", first.path() + "/watch").detail()).contains("sleeps");
        assertThat(host.send("POST", "/api/matches/" + first.matchId() + "/rejoin", eve)
                        .status())
                .isEqualTo(404);
        assertThat(post("/api/rejoin", Map.of("ticket", first.ada().ticket().substring(0, 12) + "0".repeat(20)))
                        .status())
                .isEqualTo(404);
        assertThat(host.host.matches().all()).as("strangers wake nothing").isEmpty();

        assertThat(admission(rejoin(first.bob())).name()).isEqualTo("Bob");
        assertThat(host.send("GET", first.path()).json().get("asleep").asBoolean())
                .isFalse();
        assertThat(admission(settled(() -> join(tables.get(1).path(), "Whoever", BOB)))
                        .name())
                .isEqualTo("Bob");
        String byIdentity = "/api/matches/" + tables.get(2).matchId() + "/rejoin";
        Admission ada = admission(settled(() -> host.send("POST", byIdentity, ADA)));
        assertThat(ada.name()).isEqualTo("Ada");
        assertThat(admission(host.send("POST", byIdentity, ADA)))
                .as("asked twice")
                .isEqualTo(ada);
        assertThat(host.admin("POST", "matches/" + tables.get(3).matchId() + "/stop")
                        .status())
                .isEqualTo(204);
        awaitJournal(tables.get(3), "null");
        assertThat(recordOf(tables.get(3)).findValuesAsText("Points")).containsExactly("1", "1");
        assertInterrupted(overdue, "nobody woke it");

        post("/api/admin/bans", Map.of("identity", GuestIdentities.of(BOB[1]).orElseThrow()), AdminHost.BEARER);
        assertThat(rejoin(tables.get(4).bob()).json().path("reason").asText()).isEqualTo("banned");
        post("/api/admin/erasures", Map.of("player", "Bob"), AdminHost.BEARER);
        assertInterrupted(tables.get(5), "one of its players was erased");
    }

    private Path download(String adminPath) throws IOException {
        URLConnection request =
                URI.create(host.url() + "/api/admin/" + adminPath).toURL().openConnection();
        request.setRequestProperty(AdminHost.BEARER[0], AdminHost.BEARER[1]);
        try (InputStream in = request.getInputStream()) {
            return Files.write(Files.createTempFile(folder, "download", ""), in.readAllBytes());
        }
    }

    private String rerun(int exitCode, String journal, TestPlugin plugin, String... options) throws IOException {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        String source = plugin.layOut(Files.createTempDirectory(folder, "game")).toString();
        assertThat(Cabinet.commandLine()
                        .setOut(writer)
                        .setErr(writer)
                        .execute(ArrayUtils.addAll(new String[] {"rerun", journal, "--plugin", source}, options)))
                .as("%s", output)
                .isEqualTo(exitCode);
        return output.toString();
    }

    /** Writes the journal again as one sound frame. */
    private void rewrite(Table table, Instant at, UnaryOperator<String> changeNote) throws IOException {
        WireWriter entries = new WireWriter();
        try (JournalReader reader = new JournalReader(Files.newInputStream(journalOf(table)))) {
            for (JournalEntry entry = reader.next(); entry != null; entry = reader.next()) {
                JournalCodec.write(
                        entry instanceof JournalEntry.Note note
                                ? new JournalEntry.Note(changeNote
                                        .apply(new String(note.bytes(), StandardCharsets.UTF_8))
                                        .getBytes(StandardCharsets.UTF_8))
                                : entry,
                        entries);
            }
        }
        WireWriter file = new WireWriter();
        JournalFormat.writeFrame(0, at.toEpochMilli(), entries, file);
        Files.write(journalOf(table), file.toBytes());
    }
}
