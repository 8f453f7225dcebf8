package cabinet.server.capacity;

import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.match.TickProgress;
import java.lang.management.ManagementFactory;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Measures each running match's {@link MatchLoads}: the CPU time of its thread and its script, and its part of the transports'. CPU
 * time, unlike lateness, leaves out other programs. For one thread.
 */
final class LoadMeter {
    /** The rest is for HTTP, replays, the collector and bursts. */
    private static final double SHARE_OF_CORES = 0.6;

    /** A transport is one thread, however many cores there are. */
    private static final double SHARE_OF_A_TRANSPORT = 0.75;

    /** How much of each new reading is taken in, so that one busy second turns nobody away. */
    private static final double SMOOTHING = 0.25;

    private record Reading(long cpuNanos, long regularTicks, long ticks) {
        static Reading of(TickProgress thread) {
            return new Reading(
                    cpuOf(thread.threadId()) + thread.remoteCpuNanos(), thread.regularTicks(), thread.ticks());
        }

        /** Hurrying abandoned matches along is left out, since that takes no more however many there are. */
        double nanosSince(Reading earlier) {
            double regular = ticks == earlier.ticks
                    ? 1
                    : (double) (regularTicks - earlier.regularTicks) / (ticks - earlier.ticks);
            return regular * Math.max(0, cpuNanos - earlier.cpuNanos);
        }
    }

    private final List<Long> transportThreads;
    private final double capacityInCores;
    private final Map<Long, Long> transportCpu = new HashMap<>();
    private Map<LiveMatch, Reading> readings = Map.of();
    private long readAt = System.nanoTime();
    private MatchLoads load = MatchLoads.NONE;

    LoadMeter(List<Long> transportThreads, int processors) {
        this.transportThreads = transportThreads;
        this.capacityInCores = processors * SHARE_OF_CORES;
    }

    /** A match is measured from its second reading in play, since loading a game says nothing of its ticks. */
    MatchLoads read(Matches matches) {
        long now = System.nanoTime();
        double elapsed = (double) (now - readAt);
        Map<LiveMatch, Reading> next = new HashMap<>();
        matches.progressOfRunning().forEach((match, thread) -> next.put(match, Reading.of(thread)));
        DoubleSummaryStatistics transportCores = transportThreads.stream()
                .mapToDouble(id -> transportNanos(id) / elapsed)
                .summaryStatistics();
        double players = Math.max(
                1,
                matches.all().stream()
                        .mapToInt(match -> match.seats().players())
                        .sum());

        Map<LiveMatch, Double> smoothed = new HashMap<>();
        double latest = 0;
        for (var match : next.entrySet()) {
            Reading earlier = readings.get(match.getKey());
            if (earlier == null) continue;
            LiveMatch live = match.getKey();
            double part = live.seats().players() / players;
            double cores = match.getValue().nanosSince(earlier) / elapsed + part * transportCores.getSum();
            double measured = Math.max(cores / capacityInCores, part * transportCores.getMax() / SHARE_OF_A_TRANSPORT);
            smoothed.put(live, load.of(live) + SMOOTHING * (measured - load.of(live)));
            latest += measured;
        }
        readings = next;
        readAt = now;
        load = MatchLoads.of(smoothed, latest);
        return load;
    }

    private long transportNanos(long threadId) {
        long total = cpuOf(threadId);
        return total - Objects.requireNonNullElse(transportCpu.put(threadId, total), total);
    }

    private static long cpuOf(long threadId) {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId);
    }
}
