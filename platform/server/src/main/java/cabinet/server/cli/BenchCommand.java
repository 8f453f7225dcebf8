package cabinet.server.cli;

import cabinet.server.bench.Bench;
import cabinet.server.bench.HostProcess;
import cabinet.server.json.Json;
import cabinet.server.modding.TemporaryFolder;
import cabinet.server.plugin.ScriptOptions;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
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

@Command(
        name = "bench",
        description = "Starts a host of its own, fills it with network clients and prints its costs as one JSON line.",
        sortOptions = false,
        footer = "%nNeeds Linux. A game's room option \"endless\", if it has one, is turned on.")
final class BenchCommand implements Callable<Integer> {
    private static final String ENDLESS = "endless";
    private static final double NOISY_CORES = 0.02;

    @Spec
    CommandSpec spec;

    @Option(names = "--matches", paramLabel = "N", description = "How many at once; 1 by default.")
    int matches = 1;

    @Option(names = "--seconds", paramLabel = "S", description = "How long to measure; 10 by default.")
    double seconds = 10;

    @Option(names = "--warmup", paramLabel = "S", description = "How long to play first; 45 by default.")
    double warmup = 45;

    @Option(names = "--transport", paramLabel = "sealed|udp|ws", description = "udp by default.")
    TransportOption transport = TransportOption.UDP;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE_OR_DIR",
            description = "A plugin to install and play; without one, a bundled game.")
    @Nullable
    Path plugin;

    @Option(
            names = "--game",
            paramLabel = "ID",
            description = "Which game type; by default the plugin's first, or breakout99.")
    @Nullable
    String gameType;

    @Option(names = "--players", paramLabel = "N", description = "In each match; by default the game's most.")
    @Nullable
    Integer players;

    @Option(names = "--option", paramLabel = "K=V", description = "Sets a room option. Repeatable.")
    Map<String, String> options = Map.of();

    @Option(names = "--bots", description = "Lets the game's own bots take the places that --players leaves.")
    boolean bots;

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (matches < 1 || matches > 256)
            throw new IllegalArgumentException("--matches takes 1 to 256, not " + matches);
        if (!(seconds >= 1 && warmup >= 0))
            throw new IllegalArgumentException("--seconds takes 1 or more, --warmup 0 or more");
        try (TemporaryFolder data = new TemporaryFolder();
                HostProcess host =
                        new HostProcess(HostProcess.sameAsThisProcess(), data.folder(), 0, scripts.asArguments());
                Bench bench = new Bench(host, work(host, install(host)))) {
            bench.warmUp(Duration.ofMillis(Math.round(warmup * 1000)));
            Bench.Result result = bench.measure(Duration.ofMillis(Math.round(seconds * 1000)));
            spec.commandLine().getOut().println(Json.write(result));
            if (result.stolenCores() > NOISY_CORES) {
                spec.commandLine()
                        .getErr()
                        .println(
                                "cabinet: a hypervisor held this machine up (see stolenCores), so these figures are too high; run it again");
            }
        }
        return 0;
    }

    /** Returns the game type to play. */
    private String install(HostProcess host) throws IOException {
        if (plugin == null) return Objects.requireNonNullElse(gameType, "breakout99");
        JsonNode installed = PluginCommand.install(plugin, new AdminClient(host.url(), host.token()));
        return Objects.requireNonNullElse(gameType, installed.at("/gameTypes/0").asText());
    }

    private Bench.Work work(HostProcess host, String gameType) throws IOException, InterruptedException {
        JsonNode all = host.get("/api/game-types");
        JsonNode game = all.valueStream()
                .filter(type -> type.path("id").asText().equals(gameType))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no game type \"" + gameType + "\"; there are " + all.findValuesAsText("id")));
        int most = game.path("maxPlayers").asInt();
        int each = Objects.requireNonNullElse(players, most);
        if (each < 1 || each > most || each * matches < 2)
            throw new IllegalArgumentException(
                    "--players takes " + (matches == 1 ? 2 : 1) + " to " + most + ", not " + each);
        Map<String, Object> chosen = new HashMap<>();
        if (game.path("roomOptions").findValuesAsText("name").contains(ENDLESS)) chosen.put(ENDLESS, true);
        options.forEach((name, text) -> chosen.put(name, valueOf(text)));
        return new Bench.Work(gameType, matches, each, transport.protocol, chosen, bots);
    }

    private static Object valueOf(String text) {
        try {
            return Objects.requireNonNullElse(Json.MAPPER.readValue(text, Object.class), text);
        } catch (JsonProcessingException notANumberOrBoolean) {
            return text;
        }
    }
}
