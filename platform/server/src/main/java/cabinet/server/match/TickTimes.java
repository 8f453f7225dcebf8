package cabinet.server.match;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** How long the ticks of running matches took lately, by game type. Recording takes no lock and allocates nothing. */
public final class TickTimes {
    /** Percentiles cover the period under way and the one before. */
    static final Duration PERIOD = Duration.ofSeconds(30);

    private static final long LONGEST_MICROS = TimeUnit.MINUTES.toMicros(1);
    private static final int DIGITS = 2;

    private final Map<String, Times> byGameType = new ConcurrentHashMap<>();

    /** Takes a tick's nanoseconds, from any thread. */
    LongConsumer of(String gameType) {
        Recorder recorder = byGameType.computeIfAbsent(gameType, id -> new Times()).recorder;
        return nanos -> recorder.recordValue(Math.min(TimeUnit.NANOSECONDS.toMicros(nanos), LONGEST_MICROS));
    }

    /** In microseconds, for the game types that have been played lately. */
    public synchronized Map<String, Histogram> read() {
        Map<String, Histogram> all = new TreeMap<>();
        byGameType.forEach((gameType, times) -> {
            Histogram both = times.collect().copy();
            both.add(times.before);
            if (both.getTotalCount() > 0) all.put(gameType, both);
        });
        return all;
    }

    synchronized void beginPeriod() {
        for (Times times : byGameType.values()) {
            times.before = times.collect().copy();
            times.current.reset();
        }
    }

    private static final class Times {
        final Recorder recorder = new Recorder(LONGEST_MICROS, DIGITS);
        final Histogram current = new Histogram(LONGEST_MICROS, DIGITS);
        Histogram before = current.copy();

        Histogram collect() {
            current.add(recorder.getIntervalHistogram());
            return current;
        }
    }
}
