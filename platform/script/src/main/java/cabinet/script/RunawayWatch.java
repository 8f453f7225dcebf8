package cabinet.script;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stops scripts that run away, from a thread of its own. It catches mistakes, not hostile code: the JVM tells how much
 * a thread has allocated, but neither how much of that a script still holds nor what one built-in call is about to take.
 */
final class RunawayWatch implements AutoCloseable {
    private static final int POLL_MILLIS = 20;

    /** Processor time rather than the clock's, so that a busy machine stops nobody. It includes parsing. */
    private static final int DEFINE_SECONDS = 4;

    /** Well under the host's limit for a tick, which goes by the clock and cannot tell the script's line. */
    private static final int PLAY_SECONDS = 2;

    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
    private static final long CALL_BYTES = Math.min(256L << 20, HEAP_BYTES / 4);
    private static final double FULL_HEAP = 0.8;
    private static final int POLLS_BETWEEN_COLLECTIONS = 25;

    /** What is left of a script's appetite after a poll: it halves in about 1.4 s. */
    private static final double FADE = 0.99;

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Set<Usage> usages = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService poller = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "script-watch");
        thread.setDaemon(true);
        return thread;
    });
    private int pollsSinceCollection;

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the poller.
    RunawayWatch() {
        poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
    }

    /** Starts watching a script, given how to stop it with a reason. */
    Usage watch(Consumer<String> stop) {
        Usage usage = new Usage(stop);
        usages.add(usage);
        return usage;
    }

    @Override
    public void close() {
        poller.shutdown();
        usages.forEach(usage -> usage.stop.accept("the host is shutting down"));
    }

    private void poll() {
        try {
            usages.forEach(Usage::check);
            if (++pollsSinceCollection >= POLLS_BETWEEN_COLLECTIONS && !usages.isEmpty()) relieveHeap();
        } catch (OutOfMemoryError e) {
            // The next poll is needed all the more, and an error would cancel it.
            pollsSinceCollection = POLLS_BETWEEN_COLLECTIONS;
        }
    }

    /** Catches a script that hoards a little in every tick. */
    private void relieveHeap() {
        if (!heapIsFull()) return;
        pollsSinceCollection = 0;
        System.gc();
        if (!heapIsFull()) return;
        usages.stream()
                .max(Comparator.comparingDouble(usage -> usage.appetite))
                .ifPresent(
                        usage -> usage.stop.accept("the host is out of memory, and this script was taking the most"));
    }

    private static boolean heapIsFull() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > FULL_HEAP * HEAP_BYTES;
    }

    private record Call(long thread, long allocatedBefore) {}

    /** One script's use of the machine. */
    final class Usage {
        private final Consumer<String> stop;
        private final AtomicLong allocatedSincePoll = new AtomicLong();
        private volatile @Nullable Call running;
        private volatile int callSeconds = DEFINE_SECONDS;

        // The script's thread alone.
        private int depth;

        // The watch's thread alone.
        private @Nullable Call timed;
        private long timedFromNanos;
        private double appetite;

        private Usage(Consumer<String> stop) {
            this.stop = stop;
        }

        void defined() {
            callSeconds = PLAY_SECONDS;
        }

        void enter() {
            if (depth++ > 0) return;
            running = new Call(Thread.currentThread().getId(), threads.getCurrentThreadAllocatedBytes());
        }

        void leave() {
            Call call = running;
            if (--depth > 0 || call == null) return;
            running = null;
            allocatedSincePoll.addAndGet(threads.getCurrentThreadAllocatedBytes() - call.allocatedBefore);
        }

        /** Ends the watch. True the first time. */
        boolean retire() {
            return usages.remove(this);
        }

        @SuppressWarnings("ReferenceEquality") // The question is whether it is still the same call.
        private void check() {
            appetite = appetite * FADE + allocatedSincePoll.getAndSet(0);
            Call call = running;
            if (call == null) return;
            long bytes = threads.getThreadAllocatedBytes(call.thread) - call.allocatedBefore;
            long nanos = threads.getThreadCpuTime(call.thread);
            if (call != running) return;
            if (call != timed) {
                timed = call;
                timedFromNanos = nanos;
            }
            if (bytes > CALL_BYTES) {
                stop.accept("one call allocated over " + (CALL_BYTES >> 20) + " MB; is this loop endless?");
            } else if (nanos - timedFromNanos > SECONDS.toNanos(callSeconds)) {
                stop.accept("one call ran for over " + callSeconds + " s; is this loop endless?");
            }
        }
    }
}
