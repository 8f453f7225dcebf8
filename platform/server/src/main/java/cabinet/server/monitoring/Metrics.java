package cabinet.server.monitoring;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import org.HdrHistogram.Histogram;

/** The console's figures as Prometheus text. Micrometer is loaded by the first scrape, not at start-up. */
public final class Metrics {
    private static final List<Double> QUANTILES = List.of(0.5, 0.9, 0.99, 0.999);

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

    private Metrics() {}

    public static String of(NodeStats node, Map<String, Histogram> tickMicros) {
        Metrics metrics = new Metrics();
        try {
            metrics.addState(node);
            metrics.addLoad(node, tickMicros);
            metrics.addCounts(node);
            metrics.addAllocation();
            Stream.of(new JvmMemoryMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(metrics.registry));
            return metrics.registry.scrape();
        } finally {
            metrics.registry.close();
        }
    }

    private void addState(NodeStats node) {
        for (String state : List.of("waiting", "running", "ended")) {
            int count = sum(node, match -> match.state().equals(state) ? 1 : 0);
            gauge("matches", "Matches that hold a game ID", count, "state", state);
        }
        gauge("players", "Seats held by people", sum(node, NodeStats.MatchLine::players));
        gauge("bots", "Bots in play", sum(node, NodeStats.MatchLine::bots));
        gauge("spectators", "People watching", sum(node, NodeStats.MatchLine::spectators));
        NodeStats.Load load = node.samples().get(node.samples().size() - 1).load();
        gauge("tick.slowest.seconds", "The slowest tick of the last second", load.slowestTickMillis() / 1e3);
        gauge("results.waiting", "Records that wait for the database", node.resultsWaiting());
        gauge("replays.paused", "1 while the disk is too full to record", node.replaysPaused() ? 1 : 0);
    }

    private void addLoad(NodeStats node, Map<String, Histogram> tickMicros) {
        double total =
                node.loads().values().stream().mapToDouble(Double::doubleValue).sum();
        gauge("load", "The share that matches take of the CPU they may have; the host is full at 1", total);
        node.loads()
                .forEach((gameType, load) ->
                        gauge("game.load", "A game type's part of the load", load, "game_type", gameType));
        tickMicros.forEach((gameType, micros) -> {
            for (double quantile : QUANTILES) {
                String[] tags = {"game_type", gameType, "quantile", Double.toString(quantile)};
                double seconds = micros.getValueAtPercentile(100 * quantile) / 1e6;
                gauge("tick.duration.seconds", "Tick times of the last 30 to 60 s", seconds, tags);
            }
        });
    }

    private void addCounts(NodeStats node) {
        StatsTotals totals = node.totals();
        count("ticks", "Ticks run", totals.ticks());
        count("tick.seconds", "Time spent in ticks", totals.tickNanos() / 1e9);
        count("ticks.late", "Ticks that began over a tick late", totals.lateTicks());
        count("packets", "Game packets", totals.packetsIn(), "direction", "in");
        count("packets", "Game packets", totals.packetsOut(), "direction", "out");
        count("traffic.bytes", "Bytes in game packets", totals.bytesIn(), "direction", "in");
        count("traffic.bytes", "Bytes in game packets", totals.bytesOut(), "direction", "out");
        count("packets.settled", "Packets sent whose fate is known", totals.packetsSettled());
        count("packets.lost", "Packets sent that never arrived", totals.packetsLost());
        node.packetsDropped()
                .forEach((cause, packets) -> count(
                        "packets.dropped",
                        "Packets thrown away",
                        packets,
                        "cause",
                        cause.name().toLowerCase(Locale.ROOT)));
        node.systems()
                .forEach((gameType, systems) -> systems.forEach((system, spent) -> {
                    String[] tags = {"game_type", gameType, "system", system};
                    count("system.seconds", "Time spent in a system", spent.nanos() / 1e9, tags);
                    count("system.bytes", "Bytes that a system sent", spent.bytes(), tags);
                }));
    }

    /** Micrometer's own counter moves only at a collection, which is too coarse for a benchmark's window. */
    private void addAllocation() {
        try {
            Object bytes = ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME), "TotalThreadAllocatedBytes");
            count("allocated.bytes", "Bytes allocated on the heap", (Number) bytes);
        } catch (JMException beforeJava17u9) {
            // The series is left out.
        }
    }

    private void gauge(String name, String help, Number value, String... tags) {
        Gauge.builder("cabinet." + name, () -> value)
                .description(help)
                .tags(tags)
                .register(registry);
    }

    private void count(String name, String help, Number value, String... tags) {
        Counter.builder("cabinet." + name)
                .description(help)
                .tags(tags)
                .register(registry)
                .increment(value.doubleValue());
    }

    private static int sum(NodeStats node, ToIntFunction<NodeStats.MatchLine> figure) {
        return node.matches().stream().mapToInt(figure).sum();
    }
}
