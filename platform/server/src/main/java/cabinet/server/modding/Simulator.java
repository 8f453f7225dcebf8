package cabinet.server.modding;

import cabinet.api.GameType;
import cabinet.engine.Resources;
import cabinet.engine.match.BotMatch;
import cabinet.engine.match.RandomBot;
import cabinet.engine.record.Tape;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.server.plugin.Failures;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.Refusal;
import cabinet.server.replay.ReplayFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** Plays bot matches of one game type. Whatever its code throws becomes a {@link Refusal} that says where. */
record Simulator(GameType type, LoadedPlugin plugin, GameInfo info) {
    /** Processor time, so that whatever else the machine is doing is not put down to the game. */
    private static final LongSupplier STOPWATCH = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;

    static Simulator of(GameType type, LoadedPlugin plugin) {
        return new Simulator(type, plugin, withGame(type, plugin, "while declaring its rules", Game::info));
    }

    BotMatch.Report play(long seed, Map<String, Object> options, int players, long lastTick) {
        if (players < info.minPlayers() || players > info.maxPlayers()) {
            throw new IllegalArgumentException(
                    "--players takes %d to %d, not %d".formatted(info.minPlayers(), info.maxPlayers(), players));
        }
        try (ReplayFile.Packer packer = new ReplayFile.Packer()) {
            return withGame(
                    type,
                    plugin,
                    "with seed " + seed,
                    game -> new BotMatch(RandomBot.fill(game), seed, options, players, STOPWATCH)
                            .asHosted(compressing(packer))
                            .run(lastTick));
        }
    }

    /** Does a host's work on a replay, and keeps nothing. */
    private static Tape.Reel compressing(ReplayFile.Packer packer) {
        return (keyframe, fromTick, toTick, bytes, length) -> {
            try {
                packer.write(keyframe, fromTick, toTick, bytes, length, OutputStream.nullOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private static <T> T withGame(GameType type, LoadedPlugin plugin, String when, Function<Game, T> use) {
        try (Resources resources = new Resources()) {
            return use.apply(plugin.define(type, resources));
        } catch (Throwable thrown) {
            throw new Refusal("the game failed " + when + ": " + Failures.describe(thrown));
        }
    }
}
