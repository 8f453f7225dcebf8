package cabinet.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Resources;
import cabinet.engine.match.Match;
import cabinet.engine.replication.PacketSink;
import cabinet.engine.replication.Viewer;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.wire.Messages;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** The engine and Breakout 99 with no socket or thread: input, systems, encoding and packing, per player-tick. */
@State(Scope.Thread)
public class TickBenchmark {
    private static final int PLAYERS = 99;
    private static final int TICKS_PER_MATCH = 50_000;

    private final Viewer[] viewers = new Viewer[PLAYERS];
    private final int[] packets = new int[PLAYERS];
    private final WireWriter input = new WireWriter();
    private final WireReader reader = new WireReader();
    private int sending;
    private final PacketSink sink = (bytes, length) -> packets[sending]++;
    private Path scratch;
    private LoadedPlugin plugin;
    private Match match;

    @Test
    void measure() throws RunnerException {
        var options = new OptionsBuilder()
                .include(TickBenchmark.class.getName())
                .jvmArgs("-XX:+UseSerialGC")
                .addProfiler("gc")
                .forks(1)
                .warmupTime(TimeValue.seconds(2))
                .measurementTime(TimeValue.seconds(2));
        assertThat(new Runner(options.build()).run()).hasSize(1);
    }

    @Setup
    public void load() throws IOException {
        scratch = Files.createTempDirectory("cabinet-jmh");
        plugin = new PluginVersionLoader(scratch).load(Path.of("../breakout99-plugin/target/breakout99.jar"));
    }

    @TearDown
    public void unload() throws IOException {
        plugin.close();
        PathUtils.deleteDirectory(scratch);
    }

    @Benchmark
    @BenchmarkMode(Mode.AverageTime)
    @OutputTimeUnit(TimeUnit.NANOSECONDS)
    @OperationsPerInvocation(PLAYERS)
    public void playerTick() {
        if (match == null || match.tick() == TICKS_PER_MATCH) startMatch();
        int tick = match.tick();
        for (int i = 0; i < PLAYERS; i++) {
            int paddle = 64 + Math.abs((20 * tick + 97 * i) % 2304 - 1152);
            input.clear().u16(tick + 1).u16(packets[i]).i32(-1);
            Messages.platform(Messages.HELD, input).u8(0).u16(tick + 2).u16(paddle);
            viewers[i].receive(reader.over(input.array(), 0, input.length()));
        }
        match.step();
        for (sending = 0; sending < PLAYERS; sending++) viewers[sending].send(sink);
    }

    private void startMatch() {
        match = new Match(plugin.define(plugin.gameTypes().get(0), new Resources(), 1), 1, () -> 0, 0);
        for (int i = 0; i < PLAYERS; i++) {
            viewers[i] = match.admit(new Entrant("Player " + i, Map.of()));
            viewers[i].connect();
            packets[i] = 0;
        }
        match.start(Map.of("endless", true), false, Occasion.PUBLIC);
    }
}
