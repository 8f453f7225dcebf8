package cabinet.server.monitoring;

import cabinet.server.background.BackgroundThread;
import cabinet.server.capacity.Capacity;
import cabinet.server.history.History;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.replay.Replays;
import cabinet.server.seat.DroppedPackets;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks at the host once a second, on a thread of its own, and publishes what it found as one snapshot. */
public final class StatsSampler implements AutoCloseable {

    private static final int KEPT_SAMPLES = 300;

    private final String node;
    private final Matches matches;
    private final Capacity capacity;

    private final History history;
    private final Replays replays;
    private final Supplier<Optional<String>> trouble;
    private final InstantSource clock;
    private final BackgroundThread thread = new BackgroundThread("stats");

    // Only that thread touches these.
    private final Map<LiveMatch, MatchRates> rates = new LinkedHashMap<>();
    private final Deque<NodeStats.Sample> samples = new ArrayDeque<>();
    private final Map<String, Map<String, NodeStats.Spent>> systems = new TreeMap<>();
    private StatsTotals totals = StatsTotals.ZERO;

    private volatile NodeStats stats;

    public StatsSampler(
            String node,
            Matches matches,
            Capacity capacity,
            History history,
            Replays replays,
            Supplier<Optional<String>> trouble,
            InstantSource clock) {
        this.node = node;
        this.matches = matches;
        this.capacity = capacity;

        this.history = history;
        this.replays = replays;
        this.trouble = trouble;
        this.clock = clock;
        stats = sample();
        thread.every(Duration.ofSeconds(1), () -> stats = sample());
    }

    /** At most about a second old. */
    public NodeStats stats() {
        return stats;
    }

    @Override
    public void close() {
        thread.close();
    }

    private NodeStats sample() {
        for (LiveMatch match : matches.all()) rates.computeIfAbsent(match, MatchRates::new);
        // A match that has closed is read once more, for its last second.
        for (var entry : rates.entrySet()) {
            var bySystem = systems.computeIfAbsent(entry.getKey().gameVersion().gameType(), id -> new TreeMap<>());
            totals = totals.plus(1, entry.getValue().read(bySystem));
            entry.getKey().report().ifPresent(history::noteNewcomers);
        }
        rates.keySet().removeIf(LiveMatch::isClosed);
        List<NodeStats.MatchLine> lines =
                rates.values().stream().map(MatchRates::line).toList();
        if (samples.size() == KEPT_SAMPLES) samples.removeFirst();
        samples.addLast(lastSecond(lines));
        return new NodeStats(
                node,
                List.copyOf(samples),
                lines,
                totals,
                systems.entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, game -> Map.copyOf(game.getValue()))),
                Stream.of(DroppedPackets.Cause.values())
                        .collect(Collectors.toMap(cause -> cause, matches.droppedPackets()::total)),
                history.backlog(),
                replays.checkDisk(),
                trouble.get().orElse(null),
                capacity.loads().byGameType());
    }

    private NodeStats.Sample lastSecond(List<NodeStats.MatchLine> lines) {
        StatsTotals second =
                rates.values().stream().map(MatchRates::lastSecond).reduce(StatsTotals.ZERO, (a, b) -> a.plus(1, b));
        return new NodeStats.Sample(
                clock.instant().getEpochSecond(),
                lines.size(),
                lines.stream().mapToInt(NodeStats.MatchLine::players).sum(),
                lines.stream().mapToInt(NodeStats.MatchLine::spectators).sum(),
                100 * capacity.loads().total(),
                second.asLoad(rates.values().stream()
                        .mapToLong(MatchRates::slowestTickNanos)
                        .max()
                        .orElse(0)));
    }
}
