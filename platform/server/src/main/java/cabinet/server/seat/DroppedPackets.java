package cabinet.server.seat;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** Counts the packets that were thrown away. They are never logged, so junk cannot flood the log. */
public final class DroppedPackets {
    /** Why a packet was thrown away. */
    public enum Cause {
        /** Too short, too long or of no known kind. */
        JUNK,
        /** A wrong ID, ticket, key, seal or address, or a replay. */
        DENIED,
        /** More than a client may send in a tick. */
        FLOOD,
        /** A message that does not match the schema. */
        INVALID
    }

    private final Map<Cause, LongAdder> counts = new EnumMap<>(Cause.class);

    public DroppedPackets() {
        for (Cause cause : Cause.values()) counts.put(cause, new LongAdder());
    }

    public void count(Cause cause) {
        Objects.requireNonNull(counts.get(cause)).increment();
    }

    public long total(Cause cause) {
        return Objects.requireNonNull(counts.get(cause)).sum();
    }
}
