package cabinet.server.modding;

import cabinet.engine.Standing;
import cabinet.engine.match.BotMatch;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.json.Json;
import cabinet.server.plugin.LoadedPlugin;
import cabinet.server.plugin.PluginVersionLoader;
import cabinet.server.plugin.ScriptOptions;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code cabinet simulate}. */
@Command(
        name = "simulate",
        description =
                "Plays bot matches flat out, says what they would cost a host, and checks that they can be resumed.",
        sortOptions = false)
public final class SimulateCommand implements Callable<Integer> {
    private static final int ENDLESS_SECONDS = 120;

    /** Without times, so that the same seed prints the same line. */
    private record Line(long seed, int ticks, double gameSeconds, String stateHash, List<Standing> standings) {
        static Line of(BotMatch.Report report) {
            return new Line(
                    report.seed(), report.ticks(), report.gameSeconds(), report.stateHash(), report.standings());
        }
    }

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE_OR_DIR", description = "A plugin, its folder, or the ID of a bundled game.")
    Path source;

    @Option(names = "--matches", paramLabel = "N", description = "How many to play; 3 by default.")
    int matches = 3;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "Of the first match, and one more for each; 1 by default.")
    long seed = 1;

    @Option(names = "--players", paramLabel = "N", description = "By default, as many as bots fill a match to.")
    @Nullable
    Integer players;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Stops each match after this much game time; an endless one after 120 by default.")
    @Nullable
    Integer seconds;

    @Option(names = "--option", paramLabel = "K=V", description = "Sets a room option. Repeatable.")
    Map<String, String> options = Map.of();

    @Option(names = "--game", paramLabel = "ID", description = "Which game type, if the plugin has several.")
    @Nullable
    String gameType;

    @Option(names = "--json", description = "Prints one JSON line for each match, and nothing else.")
    boolean json;

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Override
    public Integer call() throws IOException {
        if (matches < 1) throw new IllegalArgumentException("--matches takes 1 or more, not " + matches);
        if (seconds != null && seconds < 1)
            throw new IllegalArgumentException("--seconds takes 1 or more, not " + seconds);
        try (TemporaryFolder scratch = new TemporaryFolder();
                PluginVersionLoader loader = new PluginVersionLoader(scratch.folder(), scripts.settings())) {
            return Project.named(source, scratch.folder()).withBuild(built -> {
                try (LoadedPlugin plugin = loader.load(built)) {
                    simulate(choose(plugin));
                    return 0;
                }
            });
        }
    }

    private Simulator choose(LoadedPlugin plugin) {
        List<Simulator> all = plugin.gameTypes().stream()
                .map(type -> Simulator.of(type, plugin))
                .toList();
        List<Simulator> named = all.stream()
                .filter(one -> gameType == null || gameType.equals(one.info().id()))
                .toList();
        if (named.size() == 1) return named.get(0);
        List<String> ids = all.stream().map(one -> one.info().id()).toList();
        String unknown = gameType == null ? "" : "it has no game type \"" + gameType + "\"; ";
        throw new IllegalArgumentException(unknown + "choose a game type with --game: " + String.join(", ", ids));
    }

    private void simulate(Simulator game) throws IOException {
        Simulator.Setup setup = setupFor(game.info());
        PrintWriter out = spec.commandLine().getOut();
        SimulationPrinter printer = new SimulationPrinter(game.info(), setup.players(), out);
        List<BotMatch.Report> reports = new ArrayList<>();
        Simulator.Played first = game.play(seed, setup);
        for (int i = 0; i < matches; i++) {
            BotMatch.Report report = (i == 0 ? first : game.play(seed + i, setup)).report();
            reports.add(report);
            if (json) out.println(Json.write(Line.of(report)));
            else printer.match(report, i == 0);
            out.flush();
        }
        Duration rerun = game.rerun(first).orElseThrow(this::playedDifferently);
        if (json) return;
        Simulator.Repeat repeat = game.repeatAsOnAHost(first.report(), setup);
        if (!Line.of(first.report()).equals(Line.of(repeat.report()))) throw playedDifferently();
        printer.totals(reports, repeat.hostNanosPerTick());
        printer.resumption(first.report(), rerun);
    }

    private Simulator.Setup setupFor(GameInfo info) {
        int seats = Objects.requireNonNullElse(players, Math.max(info.botFill(), info.minPlayers()));
        if (seats < info.minPlayers() || seats > info.maxPlayers()) {
            throw new IllegalArgumentException(
                    "--players takes %d to %d, not %d".formatted(info.minPlayers(), info.maxPlayers(), seats));
        }
        return new Simulator.Setup(
                Setting.complete(info.roomOptions(), typed(info)),
                seats,
                (long) Objects.requireNonNullElse(seconds, info.isEndless() ? ENDLESS_SECONDS : Integer.MAX_VALUE)
                        * info.tickRate());
    }

    private RuntimeException playedDifferently() {
        return new IllegalStateException("seed " + seed
                + " played differently the second time, so its matches cannot be resumed after a restart;"
                + " share no state between matches, take chance only from world.random, and read no clock");
    }

    private Map<String, Object> typed(GameInfo info) {
        Map<String, Object> values = new HashMap<>(options);
        for (Setting setting : info.roomOptions()) {
            String text = options.get(setting.name());
            if (text == null || setting.defaultValue() instanceof String) continue;
            try {
                values.put(setting.name(), Json.MAPPER.readValue(text, Object.class));
            } catch (JsonProcessingException e) {
                throw new IllegalArgumentException(
                        "option %s takes a value such as %s, not \"%s\""
                                .formatted(setting.name(), setting.defaultValue(), text),
                        e);
            }
        }
        return values;
    }
}
