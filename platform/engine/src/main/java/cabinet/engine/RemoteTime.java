package cabinet.engine;

import java.util.concurrent.atomic.AtomicLong;

/** What another process does for a match, which no clock of the match's own thread shows. Any thread may read it. */
public final class RemoteTime {
    private final AtomicLong cpuNanos = new AtomicLong();
    private volatile boolean awaited;

    public long cpuNanos() {
        return cpuNanos.get();
    }

    /** Whether the match's thread is waiting for that process, which is held to limits of its own. */
    public boolean isAwaited() {
        return awaited;
    }

    public void beginWait() {
        awaited = true;
    }

    public void endWait(long tookCpuNanos) {
        cpuNanos.addAndGet(tookCpuNanos);
        awaited = false;
    }
}
