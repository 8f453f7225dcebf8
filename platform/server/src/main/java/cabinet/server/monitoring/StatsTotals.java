package cabinet.server.monitoring;

import cabinet.server.match.MatchStats;

/** The counts of {@link MatchStats} over some stretch of time, of one match or many. */
public record StatsTotals(
        long ticks,
        long tickNanos,
        long lateTicks,
        long packetsIn,
        long bytesIn,
        long packetsOut,
        long bytesOut,
        long packetsSettled,
        long packetsLost) {
    static final StatsTotals ZERO = new StatsTotals(0, 0, 0, 0, 0, 0, 0, 0, 0);

    static StatsTotals of(MatchStats match) {
        return new StatsTotals(
                match.ticks(),
                match.tickNanos(),
                match.lateTicks(),
                match.packetsIn(),
                match.bytesIn(),
                match.packetsOut(),
                match.bytesOut(),
                match.packetsSettled(),
                match.packetsLost());
    }

    /** These counts plus so many times the other's. */
    StatsTotals plus(double times, StatsTotals other) {
        return new StatsTotals(
                ticks + Math.round(times * other.ticks),
                tickNanos + Math.round(times * other.tickNanos),
                lateTicks + Math.round(times * other.lateTicks),
                packetsIn + Math.round(times * other.packetsIn),
                bytesIn + Math.round(times * other.bytesIn),
                packetsOut + Math.round(times * other.packetsOut),
                bytesOut + Math.round(times * other.bytesOut),
                packetsSettled + Math.round(times * other.packetsSettled),
                packetsLost + Math.round(times * other.packetsLost));
    }

    /** For counts that cover one second. */
    NodeStats.Load asLoad(long slowestTickNanos) {
        return new NodeStats.Load(
                tickNanos / 1e6 / Math.max(1, ticks),
                slowestTickNanos / 1e6,
                bytesIn,
                bytesOut,
                100.0 * packetsLost / Math.max(1, packetsSettled));
    }
}
