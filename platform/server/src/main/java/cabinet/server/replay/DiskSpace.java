package cabinet.server.replay;

import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Watches the room left for the data folder. Any thread may call. */
final class DiskSpace {
    /** Left for results, which matter more than replays. */
    static final long RESERVE_BYTES = 500_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(DiskSpace.class);

    private final LongSupplier freeBytes;
    private volatile boolean low;

    DiskSpace(LongSupplier freeBytes) {
        this.freeBytes = freeBytes;
        measure();
    }

    /** Returns the free bytes. */
    synchronized long measure() {
        long free = freeBytes.getAsLong();
        boolean wasLow = low;
        low = free < RESERVE_BYTES;
        if (low && !wasLow) LOG.warn("Replays are paused: only {} MB of disk are free", free / 1_000_000);
        if (wasLow && !low) LOG.info("Replays are recorded again");
        return free;
    }

    /** As last measured. */
    boolean isLow() {
        return low;
    }
}
