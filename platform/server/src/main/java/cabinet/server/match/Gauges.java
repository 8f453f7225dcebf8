package cabinet.server.match;

import cabinet.server.transport.Couriers;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads how much CPU the matches' threads and the couriers have used since the last reading. For one thread. */
final class Gauges {
    private final Couriers couriers;
    private Map<Long, Long> lastCpu = Map.of();
    private long lastAt = System.nanoTime();

    Gauges(Couriers couriers) {
        this.couriers = couriers;
    }

    /** Hurrying abandoned matches along is left out, since that takes no more however many there are. */
    Strain.Reading read(List<MatchThread> matches) {
        long now = System.nanoTime();
        double elapsed = (double) (now - lastAt);
        Map<Long, Long> cpu = new HashMap<>();
        double cores = 0;
        double abandoned = 0;
        double busiest = 0;
        long work = 0;
        for (MatchThread match : matches) {
            double share = used(match.threadId(), cpu) / elapsed;
            if (match.live.isAbandoned()) abandoned += share;
            else cores += share;
            if (match.live.hasStarted()) work += match.live.work();
        }
        cores += Math.max(0, abandoned - FastForward.CORES);
        for (long courier : matches.isEmpty() ? List.<Long>of() : couriers.threadIds()) {
            double share = used(courier, cpu) / elapsed;
            cores += share;
            busiest = Math.max(busiest, share);
        }
        lastCpu = cpu;
        lastAt = now;
        return new Strain.Reading(cores, busiest, work);
    }

    private long used(long thread, Map<Long, Long> cpu) {
        long total = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread);
        cpu.put(thread, total);
        return Math.max(0, total - lastCpu.getOrDefault(thread, total));
    }
}
