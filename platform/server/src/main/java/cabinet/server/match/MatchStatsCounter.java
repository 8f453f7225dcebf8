package cabinet.server.match;

import cabinet.engine.Costs;

/** Adds up a match's {@link MatchStats}, on its thread. */
final class MatchStatsCounter {
    private long ticks;
    private long tickNanos;
    private long slowestTickNanos;
    private long lateTicks;
    private long packetsIn;
    private long bytesIn;
    private long packetsOut;
    private long bytesOut;

    void ticked(long nanos, boolean late) {
        ticks++;
        tickNanos += nanos;
        slowestTickNanos = Math.max(slowestTickNanos, nanos);
        if (late) lateTicks++;
    }

    void received(int bytes) {
        packetsIn++;
        bytesIn += bytes;
    }

    void sent(int bytes) {
        packetsOut++;
        bytesOut += bytes;
    }

    long ticks() {
        return ticks;
    }

    MatchStats read(Costs costs) {
        long slowest = slowestTickNanos;
        slowestTickNanos = 0;
        return new MatchStats(
                ticks,
                tickNanos,
                slowest,
                lateTicks,
                packetsIn,
                bytesIn,
                packetsOut,
                bytesOut,
                costs.packetsSettled(),
                costs.packetsLost(),
                costs.snapshot());
    }
}
