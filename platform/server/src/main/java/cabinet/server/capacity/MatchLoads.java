package cabinet.server.capacity;

import cabinet.server.match.GameVersion;
import cabinet.server.match.LiveMatch;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What the matches cost, as last measured. 1 is all the CPU that they may have together.
 *
 * @param latest the total of the last reading alone, unsmoothed
 */
public record MatchLoads(Map<LiveMatch, Double> byMatch, Map<List<String>, Double> typical, double latest) {
    static final MatchLoads NONE = new MatchLoads(Map.of(), Map.of(), 0);

    static MatchLoads of(Map<LiveMatch, Double> byMatch, double latest) {
        var typical = byMatch.entrySet().stream()
                .collect(Collectors.groupingBy(
                        match -> keyOf(match.getKey().gameVersion()), Collectors.averagingDouble(Map.Entry::getValue)));
        return new MatchLoads(Map.copyOf(byMatch), typical, latest);
    }

    /** A match that has not been measured yet is taken to cost what the others of its kind do. */
    public double of(LiveMatch match) {
        return byMatch.getOrDefault(match, of(match.gameVersion()));
    }

    /** What its running matches cost on average; 0 while there is none, so that an old cost locks no game out. */
    public double of(GameVersion gameVersion) {
        return typical.getOrDefault(keyOf(gameVersion), 0.0);
    }

    public double total() {
        return byMatch.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    public Map<String, Double> byGameType() {
        Map<String, Double> sums = new TreeMap<>();
        byMatch.forEach((match, load) -> sums.merge(match.gameVersion().gameType(), load, Double::sum));
        return sums;
    }

    private static List<String> keyOf(GameVersion gameVersion) {
        return List.of(gameVersion.hash(), gameVersion.gameType());
    }
}
