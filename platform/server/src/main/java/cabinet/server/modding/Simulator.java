package cabinet.server.modding;

import cabinet.api.GameType;
import cabinet.engine.Resources;
import cabinet.engine.match.BotMatch;
import cabinet.engine.match.Match;
import cabinet.engine.match.RandomBot;
import cabinet.engine.match.Rerun;
import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.Tape;
import cabinet.engine.replication.PacketSink;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.server.background.LogLabel;
import cabinet.server.plugin.FailureTexts;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.replay.ReplayFile;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Plays bot matches of one game type. Whatever its code throws becomes a {@link PluginRefusal} that says where. */
record Simulator(GameType type, LoadedPlugin plugin, GameInfo info) {
    /** What is done with a game's rules, and with the processor time so far of this thread and of the game's script. */
    private interface Use<T> {
        T apply(Game game, LongSupplier stopwatch) throws IOException;
    }

    static Simulator of(GameType type, LoadedPlugin plugin) {
        return new Simulator(
                type, plugin, withGame(type, plugin, 1, "while declaring its rules", (game, stopwatch) -> game.info()));
    }

    /** What all the matches of one run share. The options are plain values. */
    record Setup(Map<String, Object> options, int players, long mostTicks) {}

    /** A match played once more, and how much dearer a host would have found each tick. */
    record Repeat(BotMatch.Report report, double hostNanosPerTick) {}

    /** A match and its journal's entries. */
    record Played(BotMatch.Report report, WireWriter journal) {}

    Played play(long seed, Setup setup) {
        return withGame(
                type,
                plugin,
                seed,
                "with seed " + seed,
                (game, stopwatch) -> play(game, seed, setup, stopwatch, (bytes, length) -> {}, BotMatch::step));
    }

    Repeat repeatAsOnAHost(BotMatch.Report first, Setup setup) {
        return withGame(
                type, plugin, first.seed(), "with seed " + first.seed() + ", played again", (game, stopwatch) -> {
                    try (HostOverhead overhead = new HostOverhead(first.ticks(), stopwatch)) {
                        return new Repeat(
                                play(game, first.seed(), setup, stopwatch, overhead, overhead::step).report,
                                overhead.nanosPerTick());
                    }
                });
    }

    /** Does what a host does to resume the match. Returns how long that took, or nothing if it went otherwise. */
    Optional<Duration> rerun(Played played) {
        try (ReplayFile.Compressor compressor = new ReplayFile.Compressor()) {
            return withGame(
                    type,
                    plugin,
                    played.report.seed(),
                    "in a rerun of seed " + played.report.seed(),
                    (game, stopwatch) -> {
                        long began = stopwatch.getAsLong();
                        Match match = new Match(RandomBot.fill(game), played.report.seed(), () -> 0, 0);
                        match.setRerun(true);
                        Rerun rerun = new Rerun(match, () -> match.record(compressing(compressor)));
                        for (WireReader in = WireReader.of(played.journal.toBytes()); in.remaining() > 0; ) {
                            if (!rerun.apply(JournalCodec.read(in))) return Optional.empty();
                        }
                        if (!match.standings().equals(played.report.standings())) return Optional.empty();
                        return Optional.of(Duration.ofNanos(stopwatch.getAsLong() - began));
                    });
        }
    }

    private static Played play(
            Game game, long seed, Setup setup, LongSupplier stopwatch, PacketSink network, Consumer<BotMatch> step) {
        WireWriter journal = new WireWriter();
        try (ReplayFile.Compressor compressor = new ReplayFile.Compressor()) {
            BotMatch match = new BotMatch(
                            RandomBot.fill(game),
                            seed,
                            setup.options,
                            setup.players,
                            stopwatch,
                            entry -> JournalCodec.write(entry, journal))
                    .asHosted(compressing(compressor), network);
            for (long left = setup.mostTicks; left > 0 && match.isRunning(); left--) step.accept(match);
            return new Played(match.end(), journal);
        }
    }

    /** Does a host's work on a replay, and keeps nothing. */
    private static Tape.Sink compressing(ReplayFile.Compressor compressor) {
        return (keyframe, fromTick, toTick, bytes, length) -> {
            try {
                compressor.write(keyframe, fromTick, toTick, bytes, length, OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static <T> T withGame(GameType type, LoadedPlugin plugin, long seed, String when, Use<T> use) {
        // Processor time, so that whatever else the machine is doing is not put down to the game.
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        LogLabel.set(when);
        try (Resources resources = new Resources()) {
            return use.apply(
                    plugin.define(type, resources, seed),
                    () -> threads.getCurrentThreadCpuTime()
                            + resources.remoteTime().cpuNanos());
        } catch (Throwable thrown) {
            throw new PluginRefusal("the game failed " + when + ": " + FailureTexts.describe(thrown));
        }
    }
}
