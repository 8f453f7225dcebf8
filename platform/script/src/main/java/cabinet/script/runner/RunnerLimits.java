package cabinet.script.runner;

import java.time.Duration;

/**
 * What scripts may use.
 *
 * @param tick the processor time of one tick or callback
 * @param megabytes what the matches of one runner may hold together
 */
public record RunnerLimits(Duration tick, int megabytes) {
    public static final RunnerLimits DEFAULT = new RunnerLimits(Duration.ofSeconds(2), 256);

    /** It includes parsing the script, on an engine that may have only just started. */
    Duration define() {
        return tick.multipliedBy(5);
    }

    long kibibytes() {
        return 1024L * megabytes;
    }

    /** Leaves room for garbage, and for the engine itself. */
    int heapMegabytes() {
        return 2 * megabytes + 64;
    }

    /** For what is outside the heap, as Node's typed arrays are. */
    long residentMegabytes() {
        return 3L * megabytes + 256;
    }
}
