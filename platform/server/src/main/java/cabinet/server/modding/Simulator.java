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
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Plays bot matches of one game type. Whatever its code throws becomes a {@link PluginRefusal} that says where. */
record Simulator(GameType type, LoadedPlugin plugin, GameInfo info) {
    /** Processor time, so that whatever else the machine is doing is not put down to the game. */
    private static final LongSupplier STOPWATCH = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;

    static Simulator of(GameType type, LoadedPlugin plugin) {
        return new Simulator(type, plugin, withGame(type, plugin, "while declaring its rules", Game::info));
    }

    /** What all the matches of one run share. The options are plain values. */
    record Setup(Map<String, Object> options, int players, long mostTicks) {}

    /** A match played once more, and how much dearer a host would have found each tick. */
    record Repeat(BotMatch.Report report, double hostNanosPerTick) {}

    /** A match and its journal's entries. */
    record Played(BotMatch.Report report, WireWriter journal) {}

    Played play(long seed, Setup setup) {
        return play(seed, setup, (bytes, length) -> {}, BotMatch::step);
    }

    Repeat repeatAsOnAHost(BotMatch.Report first, Setup setup) throws IOException {
        try (HostOverhead overhead = new HostOverhead(first.ticks(), STOPWATCH)) {
            BotMatch.Report report = play(first.seed(), setup, overhead, overhead::step).report;
            return new Repeat(report, overhead.nanosPerTick());
        }
    }

    /** Does what a host does to resume the match. Returns how long that took, or nothing if it went otherwise. */
    Optional<Duration> rerun(Played played) {
        try (ReplayFile.Compressor compressor = new ReplayFile.Compressor()) {
            return withGame(type, plugin, "in a rerun of seed " + played.report.seed(), game -> {
                long began = STOPWATCH.getAsLong();
                Match match = new Match(RandomBot.fill(game), played.report.seed(), () -> 0, 0);
                match.setRerun(true);
                Rerun rerun = new Rerun(match, () -> match.record(compressing(compressor)));
                for (WireReader in = WireReader.of(played.journal.toBytes()); in.remaining() > 0; ) {
                    if (!rerun.apply(JournalCodec.read(in))) return Optional.empty();
                }
                if (!match.standings().equals(played.report.standings())) return Optional.empty();
                return Optional.of(Duration.ofNanos(STOPWATCH.getAsLong() - began));
            });
        }
    }

    private Played play(long seed, Setup setup, PacketSink network, Consumer<BotMatch> step) {
        WireWriter journal = new WireWriter();
        try (ReplayFile.Compressor compressor = new ReplayFile.Compressor()) {
            return withGame(type, plugin, "with seed " + seed, game -> {
                BotMatch match = new BotMatch(
                                RandomBot.fill(game),
                                seed,
                                setup.options,
                                setup.players,
                                STOPWATCH,
                                entry -> JournalCodec.write(entry, journal))
                        .asHosted(compressing(compressor), network);
                for (long left = setup.mostTicks; left > 0 && match.isRunning(); left--) step.accept(match);
                return new Played(match.end(), journal);
            });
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

    private static <T> T withGame(GameType type, LoadedPlugin plugin, String when, Function<Game, T> use) {
        try (Resources resources = new Resources()) {
            return use.apply(plugin.define(type, resources));
        } catch (Throwable thrown) {
            throw new PluginRefusal("the game failed " + when + ": " + FailureTexts.describe(thrown));
        }
    }
}
