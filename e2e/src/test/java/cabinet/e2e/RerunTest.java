package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import cabinet.client.RandomPlayer;
import cabinet.engine.Resources;
import cabinet.engine.match.BotMatch;
import cabinet.engine.match.Match;
import cabinet.engine.match.Rerun;
import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.server.cli.Cabinet;
import cabinet.server.json.Json;
import cabinet.server.outside.Daemon;
import cabinet.server.outside.Programs;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.testkit.Network;
import cabinet.testkit.TestClient;
import cabinet.testkit.TestMatch;
import cabinet.testseed.TestSeed;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A match is a function of its seed and its recorded input, for each game that Cabinet comes with. */
class RerunTest {
    private static final Path BUNDLED = Path.of("../platform/server/target/classes/bundled");
    private static final int WAITING_TICKS = 30;
    private static final int PLAYED_TICKS = 200;

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"breakout99.jar", "eights.jar", "sketchy.zip", "snowfort.zip", "sparkfield.zip"})
    @ExtendWith(TestSeed.class)
    void aRerunFromTheInputAloneHasTheSameHashAtEveryStep(String file) throws Exception {
        long seed = TestSeed.VALUE;
        WireWriter journal = new WireWriter();
        int acted = 0;
        try (LoadedPlugin plugin = load(file);
                Resources resources = new Resources();
                FileSystem files = FileSystems.newFileSystem(BUNDLED.resolve(file));
                TestMatch match = TestMatch.of(plugin.gameTypes().get(0), files.getPath("/"), seed)) {
            Game game = plugin.define(plugin.gameTypes().get(0), resources, seed);
            match.journalTo(entry -> {
                if (entry instanceof JournalEntry.Input)
                    JournalCodec.write(new JournalEntry.Checkpoint(match.stateHash()), journal);
                JournalCodec.write(entry, journal);
            });
            new Crowd(match, game.info(), new SplittableRandom(seed)).play();

            Match rerun = new Match(game, seed, () -> 0, 0);
            Rerun player = new Rerun(rerun, () -> {});
            for (WireReader in = WireReader.of(journal.toBytes()); in.remaining() > 0; ) {
                JournalEntry entry = JournalCodec.read(in);
                assertThat(player.apply(entry))
                        .as("at tick %d", rerun.world().tick())
                        .isTrue();
                if (entry instanceof JournalEntry.Input input
                        && !input.input().actions().isEmpty()) acted++;
            }
            assertThat(rerun.tick() - rerun.world().tick())
                    .as("the ticks spent waiting")
                    .isEqualTo(WAITING_TICKS + 1);
            assertThat(rerun.stateHash()).isEqualTo(match.stateHash());
            assertThat(rerun.standings()).isEqualTo(match.standings());
        }
        assertThat(acted).isPositive();
    }

    /** They change only with a game's rules or the engine's state, and are the same on every Java. */
    @ParameterizedTest
    @CsvSource({"breakout99.jar, d573c614ae059582", "eights.jar, 72fa0b70bf0f116e"})
    void aMatchOfBotsHasItsGoldenHash(String file, String hash) throws Exception {
        try (LoadedPlugin plugin = load(file);
                Resources resources = new Resources()) {
            Game game = plugin.define(plugin.gameTypes().get(0), resources, 1);
            assertThat(new BotMatch(game, 1, Map.of(), () -> 0).run().stateHash())
                    .isEqualTo(hash);
        }
    }

    /** Sleeping matches wake after an upgrade. If this fails, either mend the engine or raise its revision. */
    @Test
    void aJournalOfTheFirstFormatRerunsAsItWasPlayed() throws Exception {
        StringWriter output = new StringWriter();

        Cabinet.commandLine()
                .setOut(new PrintWriter(output))
                .execute(
                        "rerun",
                        "src/test/journals/tally-format-1.journal",
                        "--plugin",
                        "src/test/resources/tally",
                        "--json");

        JsonNode report = Json.MAPPER.readTree(output.toString());
        assertThat(report.get("differsAtTick").isNull()).as("%s", report).isTrue();
        assertThat(report.get("checked").asInt()).isGreaterThan(50);
        assertThat(report.get("outcome").asText()).isEqualTo("finished");
    }

    @Test
    void aRerunUnderADebuggerStopsOnceItsGameIsLoaded() throws Exception {
        Programs.find("node");
        int port = Daemon.freePort();
        Process rerun = Jar.command(
                        "rerun",
                        "src/test/journals/tally-format-1.journal",
                        "--plugin",
                        "src/test/resources/tally",
                        "--inspect",
                        "--inspect-port",
                        "" + port)
                .start();
        try {
            Debugger debugger = await().atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> new Debugger(port), attached -> true);
            debugger.send("Debugger.enable");
            debugger.send("Runtime.runIfWaitingForDebugger");
            await().atMost(Duration.ofMinutes(1)).until(() -> debugger.hasHeard("Debugger.paused"));
            assertThat(debugger.hasHeard("tally/game.js")).isTrue();

            debugger.send("Debugger.resume");
            assertThat(rerun.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(rerun.exitValue()).isZero();
        } finally {
            rerun.destroyForcibly();
        }
    }

    private LoadedPlugin load(String file) throws Exception {
        return new PluginVersionLoader(scratch).load(BUNDLED.resolve(file));
    }

    /** People on a bad network who play at random, and come, go, drop and return as the game allows. */
    private static final class Crowd {
        private final TestMatch match;
        private final GameInfo info;
        private final SplittableRandom random;
        private final RandomPlayer hands;
        private final List<TestClient> people = new ArrayList<>();

        Crowd(TestMatch match, GameInfo info, SplittableRandom random) {
            this.match = match.network(new Network(0.1, 0.05, 2, 3));
            this.info = info;
            this.random = random;
            this.hands = new RandomPlayer(random);
        }

        void play() {
            match.watch();
            match.join("Visitor").leave();
            for (int i = 0; i < 3; i++) people.add(match.join("Player " + i));
            for (int tick = 0; tick < WAITING_TICKS; tick++) step(true);
            match.startWithBots();
            for (int tick = 0; tick < PLAYED_TICKS && !match.hasEnded(); tick++) step(info.openMidMatch());
        }

        private void step(boolean open) {
            TestClient someone = people.get(random.nextInt(people.size()));
            int roll = random.nextInt(40);
            if (roll == 0 && open && people.size() < info.maxPlayers()) {
                people.add(match.join("Player " + random.nextInt(5)));
            } else if (roll == 1 && people.size() > 2) {
                someone.leave();
                people.remove(someone);
            } else if (roll == 2) {
                someone.drop();
            } else if (roll < 6) {
                someone.rejoin();
            }
            for (TestClient person : people) hands.onTick(person.session());
            match.step();
        }
    }
}
