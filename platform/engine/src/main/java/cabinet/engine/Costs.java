package cabinet.engine;

import java.util.List;
import java.util.stream.IntStream;

/** The time and bytes that each system has taken so far. The platform's are bots, commands, timers, replication and headers. */
public final class Costs {
    /** One system's totals. */
    public record Cost(String system, long nanos, long bytes) {}

    private final List<String> systems;
    private final long[] nanos;
    private final long[] bytes;
    private long packetsSettled;
    private long packetsLost;

    public Costs(List<String> systems) {
        this.systems = systems;
        this.nanos = new long[systems.size()];
        this.bytes = new long[systems.size()];
    }

    /** A copy that any thread may keep. */
    public List<Cost> snapshot() {
        return IntStream.range(0, systems.size())
                .mapToObj(i -> new Cost(systems.get(i), nanos[i], bytes[i]))
                .toList();
    }

    /** How many packets clients have either acknowledged or passed over. */
    public long packetsSettled() {
        return packetsSettled;
    }

    public long packetsLost() {
        return packetsLost;
    }

    public void settled(int packets, int arrived) {
        packetsSettled += packets;
        packetsLost += packets - arrived;
    }

    public void ran(int system, long took) {
        nanos[system] += took;
    }

    /** Moves time from the platform to a system, in whose name it was spent elsewhere. */
    public void reassign(int system, long took) {
        long moved = Math.min(took, nanos[0]);
        nanos[0] -= moved;
        nanos[system] += moved;
    }

    public void sent(int system, int count) {
        bytes[system] += count;
    }
}
