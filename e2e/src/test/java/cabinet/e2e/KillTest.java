package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.RandomPlayer;
import cabinet.e2e.race.Race;
import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.match.Rerun;
import cabinet.engine.record.JournalEntry;
import cabinet.server.background.BackgroundThread;
import cabinet.server.journal.JournalReader;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.testseed.TestSeed;
import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Real hosts that die. docs/journal.md has the command for a longer run. */
class KillTest {
    private static final int KILLS = Integer.getInteger("kills", 3);
    private static final Path TALLY = Path.of("src/test/resources/tally");
    private static final int AT_ONCE = 6;

    @TempDir
    Path folder;

    private final Queue<Connection> seats = new ConcurrentLinkedQueue<>();

    /** The matches that a player saw running. */
    private final Set<String> seen = ConcurrentHashMap.newKeySet();

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS)
    @ExtendWith(TestSeed.class)
    void killsAtRandomMomentsLoseNoMatchAndChangeNoState() throws Exception {
        SplittableRandom random = new SplittableRandom(TestSeed.VALUE);
        PluginPacker.pack(
                TALLY, Files.createDirectories(folder.resolve("data/plugins")).resolve("tally.zip"));
        Files.createDirectories(folder.resolve("journals"));
        RunningHost host = RunningHost.start(folder);
        String port = Integer.toString(host.port());
        StringBuilder logs = new StringBuilder();
        try (CabinetClient client = new CabinetClient(URI.create(host.url()), Jar.ADMIN_TOKEN)) {
            try (BackgroundThread keeper = new BackgroundThread("links")) {
                keeper.every(Duration.ofMillis(20), this::linkJournals);
                try (BackgroundThread crowd = new BackgroundThread("crowd")) {
                    crowd.every(Duration.ofMillis(250), () -> joinIfFew(client));
                    await().atMost(Duration.ofMinutes(2)).until(() -> !seen.isEmpty());
                    for (int kill = 0; kill < KILLS; kill++) {
                        awaitMoment(random);
                        host.close();
                        logs.append(host.output());
                        host = RunningHost.start(folder, "--port", port);
                    }
                }
                await().atMost(Duration.ofMinutes(3))
                        .until(() ->
                                seats.stream().allMatch(seat -> seat.parting().isDone()));
                await().atMost(Duration.ofMinutes(3))
                        .until(() ->
                                folder.resolve("data/store/journals").toFile().list().length == 0);
            }
            checkRecords(host);
            assertThat(StringUtils.countMatches(
                            StringUtils.substringAfter(logs + host.output(), "Installed tally"), "tally begins"))
                    .as("a rerun logs nothing, so only a start that a kill took back is logged twice")
                    .isLessThanOrEqualTo(host.get("/api/admin/history.json").size() + KILLS / 10 + 1);
        } finally {
            host.close();
        }
    }

    @Test
    void aMatchThatTakesTheHostDownTwiceIsInterruptedAndItsNeighbourPlaysOn() throws Exception {
        RunningHost host = RacePlugin.startHost(folder);
        String port = Integer.toString(host.port());
        try (Racers racers = new Racers(host)) {
            Connection innocent = racers.start("race", "Ada");
            Connection guilty = racers.start("race", "Vandal");
            // The command is never confirmed, so its client sends it to each new host.
            Racers.command(guilty, "halt", true);
            for (int deaths = 0; deaths < 2; deaths++) {
                assertThat(host.process().onExit().get(1, TimeUnit.MINUTES).exitValue())
                        .isEqualTo(Race.HALT_STATUS);
                host = RunningHost.start(folder, "--port", port);
            }

            assertThat(guilty.parting().get(1, TimeUnit.MINUTES).reason()).isEqualTo("interrupted");
            assertThat(host.get("/api/admin/history/" + guilty.admission().matchId())
                            .at("/fault/summary")
                            .asText())
                    .contains("went down twice");
            Racers.win(innocent);
        } finally {
            host.close();
        }
    }

    /** A third of the kills come while a result is being written, and the rest at any time, also during the resume. */
    private void awaitMoment(SplittableRandom random) throws InterruptedException {
        boolean atAResult = random.nextInt(3) == 0;
        long until = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(atAResult ? 15_000 : random.nextInt(9_000));
        File spool = folder.resolve("data/spool").toFile();
        while (System.nanoTime() < until) {
            if (atAResult && spool.list((dir, name) -> name.endsWith(".result.json")).length > 0) return;
            Thread.sleep(1);
        }
    }

    private void joinIfFew(CabinetClient client) {
        if (seats.stream().filter(seat -> !seat.parting().isDone()).count() >= AT_ONCE) return;
        RandomPlayer hands = new RandomPlayer(new SplittableRandom(seats.size()));
        try {
            Admission seat = client.join("tally", "Ada", seats.size() % 2 == 0 ? Protocol.UDP : Protocol.WEBSOCKET);
            seats.add(client.connect(seat, session -> {
                if (session.replica().phase().equals("running")) seen.add(seat.matchId());
                hands.onTick(session);
            }));
        } catch (IOException hostIsDown) {
            // The next round tries again.
        }
    }

    /** A host deletes a journal once its match is recorded, and replaces one whose last frame was cut. */
    private void linkJournals() throws IOException {
        File[] journals =
                folder.resolve("data/store/journals").toFile().listFiles((dir, name) -> !name.startsWith("."));
        for (File journal : Objects.requireNonNullElse(journals, new File[0])) {
            Path link = folder.resolve("journals").resolve(journal.getName());
            try {
                if (Files.exists(link) && Files.isSameFile(link, journal.toPath())) continue;
                Files.move(
                        Files.createLink(folder.resolve("link"), journal.toPath()),
                        link,
                        StandardCopyOption.REPLACE_EXISTING);
            } catch (NoSuchFileException recorded) {
                // Its link has all of it.
            }
        }
    }

    private void checkRecords(RunningHost host) throws IOException {
        JsonNode records = host.get("/api/admin/history.json");
        assertThat(records.findValuesAsText("matchId")).doesNotHaveDuplicates().containsAll(seen);
        assertThat(host.get("/api/admin/history?outcome=running").get("items")).isEmpty();
        assertThat(seats).extracting(seat -> seat.parting().join().reason()).containsOnly("finished");
        int people = 0;
        try (LoadedPlugin plugin =
                new PluginVersionLoader(Files.createDirectory(folder.resolve("scratch"))).load(TALLY)) {
            for (JsonNode record : records) {
                assertThat(record.get("outcome").asText()).as("%s", record).isEqualTo("finished");
                checkAgainstAnUnbrokenRerun(record, plugin, host);
                people += record.get("people").size();
            }
        }
        assertThat(people).isGreaterThanOrEqualTo(seats.size());
        assertThat(host.get("/api/game-types/tally/leaderboard").findValuesAsText("played"))
                .as("all the people have one name")
                .containsOnly(Integer.toString(records.size()));
        System.out.printf(
                "%d kills; %d matches, each finished once and equal to its rerun; %d seats%n",
                KILLS, records.size(), seats.size());
    }

    /** The journal's last hash is the one that the match ended with. */
    private void checkAgainstAnUnbrokenRerun(JsonNode record, LoadedPlugin plugin, RunningHost host)
            throws IOException {
        String matchId = record.get("matchId").asText();
        try (Resources resources = new Resources();
                JournalReader journal = new JournalReader(
                        Files.newInputStream(folder.resolve("journals").resolve(matchId)))) {
            Match match = new Match(
                    plugin.define(
                            plugin.gameTypes().get(0),
                            resources,
                            record.get("seed").asLong()),
                    record.get("seed").asLong(),
                    () -> 0,
                    0);
            match.setRerun(true);
            Rerun rerun = new Rerun(match, () -> {});
            String finalHash = null;
            for (JournalEntry entry = journal.next(); entry != null; entry = journal.next()) {
                assertThat(rerun.apply(entry))
                        .as("%s at tick %d", matchId, match.world().tick())
                        .isTrue();
                if (entry instanceof JournalEntry.Checkpoint checkpoint) finalHash = checkpoint.hash();
            }
            assertThat(match.phase()).isEqualTo(Phase.ENDED);
            assertThat(match.stateHash()).isEqualTo(finalHash);
            assertThat(record.get("standings").findValuesAsText("Score"))
                    .isEqualTo(match.standings().stream()
                            .map(line -> line.statistics().get("Score").toString())
                            .toList());
            assertThat(Replayed.ticksOf(matchId, host))
                    .as("the replay of %s", matchId)
                    .isGreaterThanOrEqualTo(match.world().tick());
        }
    }
}
