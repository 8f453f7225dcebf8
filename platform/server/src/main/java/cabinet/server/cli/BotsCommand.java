package cabinet.server.cli;

import cabinet.client.CabinetClient;
import cabinet.client.Connection;
import cabinet.client.Parting;
import cabinet.client.RandomPlayer;
import cabinet.wire.Admission;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "bots",
        description = "Joins a host with real network clients that send random valid input, until their matches end.",
        sortOptions = false,
        footer = "%nCABINET_ADMIN_TOKEN, if set, lifts the host's limits for one address.")
final class BotsCommand implements Callable<Integer> {
    private static final int MAX_PLAYERS = 25_000;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "GAME", description = "The game type's ID.")
    String gameType;

    @Option(names = "--players", paramLabel = "N", required = true, description = "How many clients.")
    int players;

    @Option(names = "--url", paramLabel = "URL", description = "The host; http://127.0.0.1:8080 by default.")
    URI url = URI.create("http://127.0.0.1:8080");

    @Option(names = "--room", paramLabel = "CODE", description = "Join this private room, whose creator starts it.")
    @Nullable
    String room;

    @Option(names = "--transport", paramLabel = "sealed|udp|ws", description = "Sealed UDP by default.")
    TransportOption transport = TransportOption.SEALED;

    @Override
    public Integer call() throws IOException {
        if (players < 1 || players > MAX_PLAYERS) {
            throw new IllegalArgumentException("--players takes 1 to " + MAX_PLAYERS + ", not " + players);
        }
        PrintWriter out = spec.commandLine().getOut();
        try (CabinetClient client =
                new CabinetClient(Urls.base(url, "--url"), ServeCommand.Environment.get("ADMIN_TOKEN"))) {
            Map<String, List<Connection>> byMatch = new LinkedHashMap<>();
            for (int number = 1; number <= players; number++) {
                Admission admission = join(client, "Client " + number);
                Connection connection = client.connect(admission, new RandomPlayer(new SplittableRandom(number)));
                byMatch.computeIfAbsent(admission.matchId(), id -> new ArrayList<>())
                        .add(connection);
            }
            out.printf(
                    "%d clients are seated in %d %s.%n",
                    players, byMatch.size(), byMatch.size() == 1 ? "match" : "matches");
            out.flush();
            for (var match : byMatch.entrySet()) {
                awaitEnd(match.getKey(), match.getValue());
                out.println(summary(room == null ? client.result(match.getKey()) : client.roomResult(room)));
                out.flush();
            }
        }
        return 0;
    }

    private Admission join(CabinetClient client, String name) throws IOException {
        if (room == null) return client.join(gameType, name, transport.protocol);
        Admission admission = client.joinRoom(room, name, transport.protocol);
        if (!admission.gameType().equals(gameType)) {
            throw new IOException("room " + room + " plays " + admission.gameType() + ", not " + gameType);
        }
        return admission;
    }

    private static void awaitEnd(String matchId, List<Connection> connections) throws IOException {
        Map<String, Long> lost = connections.stream()
                .map(connection -> connection.parting().join())
                .filter(parting -> !parting.reason().equals("finished"))
                .collect(Collectors.groupingBy(Parting::reason, Collectors.counting()));
        if (lost.isEmpty()) return;
        throw new IOException(lost.entrySet().stream()
                .map(entry -> entry.getValue() + " with the reason \"" + entry.getKey() + "\"")
                .collect(Collectors.joining(", ", "clients lost their seats in match " + matchId + ": ", "")));
    }

    private static String summary(JsonNode result) {
        JsonNode standings = result.path("standings");
        String winners = standings
                .valueStream()
                .filter(standing -> standing.path("place").asInt() == 1)
                .map(standing -> standing.path("name").asText())
                .collect(Collectors.joining(", "));
        return "Match %s finished with %d players. First place: %s"
                .formatted(result.path("matchId").asText(), standings.size(), winners);
    }
}
