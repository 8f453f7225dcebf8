package cabinet.e2e;

import cabinet.api.GameType;
import cabinet.engine.Occasion;
import cabinet.engine.PackageFiles;
import cabinet.engine.Phase;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.rules.Game;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What replays of Breakout 99 cost. No ordinary build runs it; docs/history.md has the command. */
class ReplayBenchmark {
    private static final int SEEDS = 5;
    private static final int PLAYERS = 99;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** What stepping one match has taken of this thread. */
    private static final class Cost {
        long nanos;
        long bytes;

        void add(Runnable work) {
            nanos -= THREADS.getCurrentThreadCpuTime();
            bytes -= THREADS.getCurrentThreadAllocatedBytes();
            work.run();
            bytes += THREADS.getCurrentThreadAllocatedBytes();
            nanos += THREADS.getCurrentThreadCpuTime();
        }
    }

    @Test
    void run(@TempDir Path folder) throws Exception {
        URL jar = Path.of("../breakout99-plugin/target/breakout99.jar").toUri().toURL();
        Taped replay = null;
        try (var loader = new URLClassLoader(new URL[] {jar})) {
            var type = (GameType) loader.loadClass("cabinet.breakout99.Breakout99")
                    .getConstructor()
                    .newInstance();
            for (int seed = 0; seed <= SEEDS; seed++) replay = record(type, seed);
        }
        try (RunningHost host = RunningHost.start(folder);
                Browser browser = new Browser()) {
            browser.open(host.url()).find(".home");
            System.out.println(replay.play(browser, replay.size(), """
                    const times = [];
                    for (let tick = playback.last; tick > 0; tick -= 97) {
                      const start = performance.now();
                      await playback.seek(tick);
                      times.push(Math.round(performance.now() - start));
                    }
                    times.sort((a, b) => a - b);
                    return `${times.length} seeks: median ${times[times.length >> 1]} ms, slowest ${times.at(-1)} ms`;
                    """));
        }
    }

    /** Steps twin matches of bots in turn, one of them taped. The first seed warms the compiler up. */
    private static Taped record(GameType type, int seed) throws IOException {
        Supplier<Game> game = () -> Game.define(type, PackageFiles.beside(type.getClass()), new Resources());
        Match plain = new Match(game.get(), seed, () -> 0, 0);
        Match taped = new Match(game.get(), seed, () -> 0, 0);
        Taped replay = new Taped(game.get());
        Cost without = new Cost();
        Cost with = new Cost();
        Cost packing = new Cost();
        taped.record((keyframe, from, to, bytes, length) ->
                packing.add(() -> replay.accept(keyframe, from, to, bytes, length)));
        for (Match match : List.of(plain, taped)) match.start(Map.of(), true, Occasion.PUBLIC);
        while (plain.phase() == Phase.RUNNING) {
            without.add(() -> stepSecond(plain));
            with.add(() -> stepSecond(taped));
        }
        double playerTicks = (double) PLAYERS * plain.tick();
        System.out.printf(
                "seed %d: %d s, %.2f MB; a player-tick: taping %.3f us and %.2f bytes, compressing %.3f us%n",
                seed,
                plain.tick() / 30,
                replay.size() / 1e6,
                (with.nanos - packing.nanos - without.nanos) / 1e3 / playerTicks,
                (with.bytes - packing.bytes - without.bytes) / playerTicks,
                packing.nanos / 1e3 / playerTicks);
        return replay;
    }

    private static void stepSecond(Match match) {
        for (int tick = 0; tick < 30; tick++) match.step();
    }
}
