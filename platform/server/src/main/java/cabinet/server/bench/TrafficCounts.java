package cabinet.server.bench;

/** What the clients sent and got during one window. */
public final class TrafficCounts {
    private static final long BUCKET_NANOS = 50_000;
    private static final int BUCKETS = 40_000;

    private final long[] gaps = new long[BUCKETS];
    private long gapCount;
    private long ticks;
    private long inputs;
    private long bytes;

    /** Ticks for which a client got a packet, over all clients. */
    public long ticks() {
        return ticks;
    }

    public long inputs() {
        return inputs;
    }

    /** Payload, without WebSocket, TCP, UDP or IP headers. */
    public long bytes() {
        return bytes;
    }

    /** The time between two ticks' packets at a client, to a twentieth of a millisecond and at most 2 s. */
    public double gapMillis(double quantile) {
        long below = 0;
        int bucket = 0;
        while (bucket < BUCKETS - 1 && (below += gaps[bucket]) < quantile * gapCount) bucket++;
        return (bucket + 0.5) * BUCKET_NANOS / 1e6;
    }

    void sent() {
        inputs++;
    }

    void received(int length) {
        bytes += length;
    }

    void ticked(long gapNanos) {
        ticks++;
        gaps[(int) Math.min(BUCKETS - 1, gapNanos / BUCKET_NANOS)]++;
        gapCount++;
    }
}
