package cabinet.server.modding;

import cabinet.api.GameType;
import cabinet.engine.Resources;
import cabinet.engine.match.BotMatch;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.server.plugin.Failures;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.Refusal;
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

    BotMatch.Report play(long seed, Map<String, Object> options, int players) {
        if (players < info.minPlayers() || players > info.maxPlayers()) {
            throw new IllegalArgumentException(
                    "--players takes %d to %d, not %d".formatted(info.minPlayers(), info.maxPlayers(), players));
        }
        return withGame(
                type, plugin, "with seed " + seed, game -> new BotMatch(game, seed, options, players, STOPWATCH).run());
    }

    private static <T> T withGame(GameType type, LoadedPlugin plugin, String when, Function<Game, T> use) {
        try (Resources resources = new Resources()) {
            return use.apply(plugin.define(type, resources));
        } catch (Throwable thrown) {
            throw new Refusal("the game failed " + when + ": " + Failures.describe(thrown));
        }
    }
}
