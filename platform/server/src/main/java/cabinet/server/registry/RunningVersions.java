package cabinet.server.registry;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import cabinet.server.cluster.Cluster;
import cabinet.server.match.Matches;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** How many matches, waiting or running on any node, use the version with a given hash. */
public final class RunningVersions implements ToLongFunction<String> {
    private record Counts(Map<String, Long> byHash) {}

    private final Supplier<List<Counts>> everywhere;

    public RunningVersions(Matches matches, Cluster cluster) {
        everywhere = cluster.share(
                "versions",
                Counts.class,
                () -> new Counts(matches.all().stream()
                        .collect(groupingBy(match -> match.gameVersion().hash(), counting()))));
    }

    @Override
    public long applyAsLong(String hash) {
        return everywhere.get().stream()
                .mapToLong(counts -> counts.byHash.getOrDefault(hash, 0L))
                .sum();
    }
}
