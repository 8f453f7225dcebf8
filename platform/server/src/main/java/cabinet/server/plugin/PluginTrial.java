package cabinet.server.plugin;

import cabinet.api.GameType;
import cabinet.engine.Entrant;
import cabinet.engine.Occasion;
import cabinet.engine.Phase;
import cabinet.engine.RemoteWorldLost;
import cabinet.engine.Resources;
import cabinet.engine.match.BotMatch;
import cabinet.engine.match.Match;
import cabinet.engine.replication.Viewer;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.background.LogLabel;
import cabinet.server.background.ProgressWatch;
import cabinet.server.background.ProgressWatch.Verdict;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/**
 * Runs a plugin's code to learn what it declares and whether it works. That happens on a thread of its own, which is
 * abandoned if the code does not return. Whatever goes wrong is a {@link PluginRefusal}.
 */
public final class PluginTrial {
    /** A plugin that passed, as plain data. */
    public record Findings(Descriptor descriptor, List<GameInfo> gameTypes) {}

    /** Something under way. Progress is seen by its number. */
    private record Step(int number, String what, int seconds) {}

    /** The same limits as a real match has. */
    private static final int DEFINE_SECONDS = 30;

    private static final int TICK_SECONDS = 5;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    private static final int TICKS_BETWEEN_MOVES = 3;
    private static final long SEED = 1;

    private final LoadedPlugin plugin;
    private final boolean plays;
    private final Resources resources = new Resources();
    private volatile Step step = new Step(0, "starting", DEFINE_SECONDS);

    private PluginTrial(LoadedPlugin plugin, boolean plays) {
        this.plugin = plugin;
        this.plays = plays;
    }

    /** Defines each game type, and plays a little of it with bots and then with people who come and go. Under a debugger it plays none, since every tick would meet the breakpoints. */
    public static Findings play(PluginVersionLoader loader, Path source) throws IOException {
        return new PluginTrial(loader.load(source), !loader.isDebugged()).supervise();
    }

    /** A busy machine is not held against the plugin: see {@link ProgressWatch}. */
    private Findings supervise() throws IOException {
        FutureTask<Findings> task = new FutureTask<>(this::examine);
        Thread thread = startDaemon(task);
        ProgressWatch watch = new ProgressWatch(thread, resources.remoteTime(), BETWEEN_LOOKS);
        while (true) {
            try {
                return task.get(BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException stillRunning) {
                Step now = step;
                Verdict verdict = watch.look(now.number(), Duration.ofSeconds(now.seconds()), false);
                if (verdict != Verdict.ALIVE) giveUp(thread, now, verdict);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof RemoteWorldLost lost)
                    throw new IOException("the plugin could not be checked, since " + lost + "; try again", lost);
                throw e.getCause() instanceof PluginRefusal refusal
                        ? refusal
                        : new PluginRefusal(FailureTexts.describe(e));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }
    }

    private void giveUp(Thread thread, Step stuck, Verdict verdict) throws IOException {
        String doing = stuck.what() + FailureTexts.place(thread.getStackTrace());
        thread.interrupt();
        // Closing its resources is what stops a script.
        startDaemon(this::close);
        if (verdict == Verdict.STARVED) {
            throw new IOException("the machine was too busy to check the plugin while " + doing + "; try again later");
        }
        throw new PluginRefusal(
                "its code did not return within %d s while %s; look for an endless loop or a blocking call"
                        .formatted(stuck.seconds(), doing));
    }

    private Findings examine() {
        LogLabel.set("on trial");
        try {
            List<GameInfo> found = new ArrayList<>();
            for (GameType type : plugin.gameTypes()) {
                Game game = define(type);
                if (found.stream()
                        .anyMatch(other -> other.id().equals(game.info().id()))) {
                    throw new PluginRefusal(
                            "two of its game types have the ID " + game.info().id() + "; give each its own");
                }
                found.add(game.info());
                if (plays) playBoth(game, define(type));
                resources.close();
            }
            begin("checking its views", DEFINE_SECONDS);
            plugin.checkViews(found);
            return new Findings(plugin.descriptor(), List.copyOf(found));
        } catch (PluginRefusal | RemoteWorldLost worded) {
            throw worded;
        } catch (Throwable thrown) {
            throw new PluginRefusal("it failed while " + step.what() + ": " + FailureTexts.describe(thrown));
        } finally {
            begin("stopping", TICK_SECONDS);
            close();
        }
    }

    private Game define(GameType type) {
        begin("declaring its rules", DEFINE_SECONDS);
        return plugin.define(type, resources, SEED);
    }

    private void playBoth(Game first, Game second) {
        GameInfo info = first.info();
        if (!info.equals(second.info())) {
            throw new PluginRefusal(
                    info.id() + " declares other rules each time it is defined; make define() not vary");
        }
        beat(info);
        BotMatch bots = new BotMatch(first, SEED, Map.of(), () -> 0);
        for (int tick = 0; tick < BotMatch.TELLING_SECONDS * info.tickRate() && bots.isRunning(); tick++) {
            bots.step();
            beat(info);
        }
        bots.end();
        playWithPeople(info, new Match(second, SEED, () -> 0, 0));
    }

    private void playWithPeople(GameInfo info, Match match) {
        Map<String, Object> options = Setting.complete(info.playerOptions(), Map.of());
        match.plan(Setting.complete(info.roomOptions(), Map.of()), Occasion.PUBLIC);
        List<Viewer> people = IntStream.rangeClosed(1, info.canStart(1, true) ? 1 : info.minPlayers())
                .mapToObj(number -> match.admit(new Entrant("Player " + number, options)))
                .toList();
        people.forEach(Viewer::connect);
        Viewer first = people.get(0);
        Runnable start = () -> match.start(Setting.complete(info.roomOptions(), Map.of()), true, Occasion.PUBLIC);

        for (Runnable move : List.<Runnable>of(() -> {}, start, first::drop, first::connect, first::leave)) {
            if (match.phase() != Phase.ENDED) move.run();
            for (int tick = 0; tick < TICKS_BETWEEN_MOVES; tick++) {
                beat(info);
                match.step();
            }
        }
        match.end();
        match.standings();
    }

    private void beat(GameInfo info) {
        begin("playing a trial match of " + info.id(), TICK_SECONDS);
    }

    private void begin(String what, int seconds) {
        step = new Step(step.number() + 1, what, seconds);
    }

    private void close() {
        try (plugin) {
            resources.close();
        } catch (Throwable ignored) {
            // The plugin is refused already, with a better reason.
        }
    }

    private static Thread startDaemon(Runnable task) {
        Thread thread = new Thread(task, "plugin-trial");
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
