package cabinet.server.monitoring;

import cabinet.server.seat.DroppedPackets;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the console and the metrics show of one host, as plain data.
 *
 * @param samples one a second, oldest first
 * @param systems by game type and system, since the host started
 * @param resultsWaiting records in the spool that the database has not taken yet
 * @param trouble why the host cannot keep its data, if it cannot
 * @param loads by game type, the share of the CPU that matches may have
 */
public record NodeStats(
        String node,
        List<Sample> samples,
        List<MatchLine> matches,
        StatsTotals totals,
        Map<String, Map<String, Spent>> systems,
        Map<DroppedPackets.Cause, Long> packetsDropped,
        int resultsWaiting,
        boolean replaysPaused,
        @Nullable String trouble,
        Map<String, Double> loads) {

    /** The host at one moment. */
    public record Sample(
            long epochSecond,
            int matches,
            int players,
            int spectators,
            double loadPercent,
            @JsonUnwrapped Load load) {}

    /**
     * One match.
     *
     * @param room the private room's code
     */
    public record MatchLine(
            String matchId,
            String gameType,
            String version,
            @Nullable String room,
            String state,
            @Nullable Instant startedAt,
            int players,
            int bots,
            int spectators,
            @JsonUnwrapped Load load,
            List<SystemLoad> systems) {}

    /** The last second of a match, or of all of them. */
    public record Load(
            double tickMillis,
            double slowestTickMillis,
            long bytesInPerSecond,
            long bytesOutPerSecond,
            double lossPercent) {}

    /** The last second of one system of a match. */
    public record SystemLoad(String system, double microsPerTick, long bytesPerSecond) {}

    /** What a system has taken so far. */
    public record Spent(long nanos, long bytes) {
        Spent plus(Spent more) {
            return new Spent(nanos + more.nanos, bytes + more.bytes);
        }
    }
}
