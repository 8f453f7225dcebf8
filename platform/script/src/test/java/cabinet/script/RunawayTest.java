package cabinet.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import cabinet.api.GameType;
import cabinet.engine.RemoteWorldLost;
import cabinet.script.runner.RunnerLimits;
import cabinet.testkit.TestMatch;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A script that runs away ends its own match. Its version's other matches go on or can be resumed, and no other notices. */
class RunawayTest extends OnBothEngines {
    private static final RunnerLimits TIGHT = new RunnerLimits(Duration.ofSeconds(1), 64);

    private ScriptGames tight;
    private Set<ProcessHandle> strangers;

    @BeforeEach
    void limit() {
        strangers = ProcessHandle.current().children().collect(Collectors.toSet());
        tight = new ScriptGames(new ScriptSettings(engine, TIGHT, null));
    }

    @AfterEach
    void noRunnerIsLeft() {
        // This also runs after a test that was skipped for want of Node.
        if (tight == null) return;
        List<ProcessHandle> runners = runners();
        tight.close();
        runners.forEach(runner -> runner.onExit().join());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            try { for (;;) try { for (;;) {} } catch {} } finally { for (;;) {} } | game.js:3: one call ran for over 1 s
            /(a+)+\\1b/.test("a".repeat(99))                                        | one call ran for over 1 s
            for (;;) hoard.push(new Uint8Array(tenMegabytes))                      | more memory than the 64 MB
            "ab".repeat(2e8).split("")                                            | more memory than the 64 MB
            """)
    void oneCallThatRunsAwayTakesItsRunnerWithIt(String runaway, String cause) {
        GameType game = misbehaving(runaway);
        TestMatch sibling = TestMatch.of(game, folder, 1).start().step();
        TestMatch guilty = guilty(game);

        assertThatThrownBy(guilty::step).isInstanceOf(ScriptException.class).hasMessageContaining(cause);
        assertThatThrownBy(sibling::step).isInstanceOf(RemoteWorldLost.class);
        assertThat(runners()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            for (let i = 0; i < 5000; i++) hoard.push({ i })                            | the match held
            hoard.push(new Uint8Array(300000))                                          | the match held
            for (;;) world.land = big[hoard.push(0) % 2]                                | game.js:3: one tick changed over 4 million values
            Array.prototype.indexOf = () => 9; world.suit = "clubs"                     | its runner answered nonsense
            """)
    void whatLeavesItsRunnerWholeEndsOnlyTheGuiltyMatch(String runaway, String cause) {
        tight = new ScriptGames(new ScriptSettings(engine, new RunnerLimits(Duration.ofMinutes(1), 64), null));
        GameType game = misbehaving(runaway);
        TestMatch sibling = TestMatch.of(game, folder, 1).start();
        TestMatch guilty = guilty(game);

        assertThatThrownBy(() -> guilty.stepUntil(() -> sibling.step().hasEnded(), 5_000))
                .hasMessageContaining(cause);
        guilty.close();

        assertThat(sibling.step(3).hasEnded()).isFalse();
    }

    @Test
    void aQuestionAskedWithAFullStackNeverAnswersAnotherMatch() {
        tight = new ScriptGames(new ScriptSettings(engine, new RunnerLimits(Duration.ofMinutes(1), 64), null));
        GameType game = misbehaving(
                "let asked = 0; (function f() { try { f(); } catch (e) { rules.text('game.js'); if (++asked < 9) throw e; } })();");
        TestMatch sibling = TestMatch.of(game, folder, 1).start();

        Throwable ofTheAsker = catchThrowable(guilty(game)::step);
        Throwable ofTheSibling = catchThrowable(() -> sibling.step(3));

        if (ofTheAsker == null) assertThat(ofTheSibling).isNull();
        else assertThat(ofTheAsker).isInstanceOf(ScriptException.class);
        if (ofTheSibling != null) assertThat(ofTheSibling).isInstanceOf(RemoteWorldLost.class);
    }

    @Test
    void aKilledRunnerBlamesNobodyAndAnotherVersionHasItsOwn() {
        GameType game = misbehaving("");
        TestMatch lost = TestMatch.of(game, folder, 1).start();
        ProcessHandle first = runners().get(0);
        TestMatch other = TestMatch.of(misbehaving(""), folder, 1).start();

        first.destroyForcibly();

        assertThatThrownBy(lost::step).isInstanceOf(RemoteWorldLost.class).hasMessage("its runner was killed");
        assertThat(other.step(3).world().tick()).isEqualTo(3);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void bytesThatAreNoFrameEndTheMatchThatWasAnswered() throws IOException {
        GameType game = misbehaving("");
        TestMatch sibling = TestMatch.of(game, folder, 1).start();
        TestMatch answered = guilty(game);
        try (OutputStream pipe =
                new FileOutputStream("/proc/" + runners().get(0).pid() + "/fd/1", true)) {
            pipe.write("this is not a frame at all".getBytes(StandardCharsets.UTF_8));
        }

        assertThatThrownBy(answered::step).hasMessageStartingWith("its runner answered nonsense");
        assertThatThrownBy(sibling::step).isInstanceOf(RemoteWorldLost.class);
    }

    @Test
    void anotherThreadCanStopAStuckTickAndLearnItsLine() {
        tight = new ScriptGames(new ScriptSettings(engine, new RunnerLimits(Duration.ofMinutes(1), 32), null));
        TestMatch match = guilty(misbehaving("for (;;) {}"));
        ProcessHandle runner = runners().get(0);
        Duration looping = runner.info().totalCpuDuration().orElseThrow().plusSeconds(1);
        var stopper = CompletableFuture.runAsync(() -> {
            while (runner.info().totalCpuDuration().orElseThrow().compareTo(looping) < 0)
                LockSupport.parkNanos(10_000_000);
            match.close();
        });

        assertThatThrownBy(match::step).hasMessage("game.js:3: the script was stopped");
        stopper.join();
    }

    /** It does this, on line 3, in each tick of a match that has a player. */
    private GameType misbehaving(String runaway) {
        writeGame("""
                const hoard = [], tenMegabytes = new Uint8Array(1e7); const big = [1, 2].map((n) => new c.Grid(256, String.fromCharCode(n).repeat(65536), n));
                rules.components({ land: c.grid(256, 256, 9), suit: c.choice("clubs") }).system("s", (world) => { if (world.players.length > 0) { %s } });""".formatted(runaway));
        return tight.load(folder).get(0);
    }

    private TestMatch guilty(GameType game) {
        TestMatch match = TestMatch.of(game, folder, 1);
        match.join("Ada");
        return match.start();
    }

    private List<ProcessHandle> runners() {
        return ProcessHandle.current()
                .children()
                .filter(child -> !strangers.contains(child))
                .toList();
    }
}
