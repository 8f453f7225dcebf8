package cabinet.server.background;

import cabinet.engine.RemoteTime;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.time.Duration;

/**
 * Tells a thread that is stuck from one that a busy machine does not let run. It goes by the thread's own time: on a
 * processor, or asleep or blocked by its own doing. Waiting for a processor is not its own, and neither is a pause of
 * the whole JVM, which also stops whoever looks. Nor is a wait for a process that has limits of its own.
 * One thread looks, at regular times.
 */
public final class ProgressWatch {
    /** What a look found. */
    public enum Verdict {
        ALIVE,
        /** It has spent its limit in own time without progress. */
        STUCK,
        /** It has not, but many times the limit has passed, so there is no use in waiting. */
        STARVED
    }

    public static final int STARVED_AFTER_LIMITS = 20;

    /** A thread that ran for more than this between two looks was only caught in a short wait. */
    private static final double IDLE_SHARE = 0.02;

    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private final long threadId;
    private final RemoteTime remote;
    private final long nanosBetweenLooks;
    private long cpuNanos;
    private long ownNanos;
    private long progress;
    private long ownNanosAtProgress;
    private long looksSinceProgress;

    public ProgressWatch(Thread thread, RemoteTime remote, Duration betweenLooks) {
        this.remote = remote;
        this.threadId = thread.getId();
        this.nanosBetweenLooks = betweenLooks.toNanos();
    }

    /**
     * Adds the time since the last look.
     *
     * @param progressNow any number that changes whenever the thread gets on
     * @param resting whether it is in a wait that was asked of it
     */
    public Verdict look(long progressNow, Duration limit, boolean resting) {
        if (remote.isAwaited()) {
            looksSinceProgress = 0;
            return Verdict.ALIVE;
        }
        long ran = Math.max(0, threads.getThreadCpuTime(threadId) - cpuNanos);
        cpuNanos += ran;
        boolean waited = !resting && ran < IDLE_SHARE * nanosBetweenLooks && isWaiting();
        ownNanos += waited ? nanosBetweenLooks : ran;
        looksSinceProgress++;
        if (progressNow != progress) {
            progress = progressNow;
            ownNanosAtProgress = ownNanos;
            looksSinceProgress = 0;
        }
        if (ownNanos - ownNanosAtProgress >= limit.toNanos()) return Verdict.STUCK;
        boolean hopeless = looksSinceProgress * nanosBetweenLooks >= STARVED_AFTER_LIMITS * limit.toNanos();
        return hopeless ? Verdict.STARVED : Verdict.ALIVE;
    }

    /** In all, up to the last look. */
    public long ownNanos() {
        return ownNanos;
    }

    /** Behind a lock, it is as its holder is: that may be a thread of the host, itself short of a processor. */
    private boolean isWaiting() {
        ThreadInfo info = threads.getThreadInfo(threadId);
        if (info != null && info.getLockOwnerId() > 0) info = threads.getThreadInfo(info.getLockOwnerId());
        return info != null && (info.getThreadState() != Thread.State.RUNNABLE || info.isInNative());
    }
}
