package cabinet.server.match;

import cabinet.engine.RemoteTime;
import cabinet.server.background.ProgressWatch;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Ends matches that have stopped ticking, or that cannot keep up. One thread makes its rounds. */
final class Watchdog {
    static final Duration ROUND = Duration.ofMillis(500);
    private static final Duration TICK_LIMIT = Duration.ofSeconds(5);

    /** It includes loading classes and starting a script engine. */
    private static final Duration DEFINE_LIMIT = Duration.ofSeconds(30);

    private record Watched(ProgressWatch progress, TickLag lag) {}

    private final Map<MatchThread, Watched> watched = new HashMap<>();

    void makeRound(List<MatchThread> threads) {
        watched.keySet().retainAll(Set.copyOf(threads));
        for (MatchThread thread : threads) look(thread, watched.computeIfAbsent(thread, Watchdog::watch));
    }

    private static Watched watch(MatchThread thread) {
        return new Watched(
                new ProgressWatch(thread.thread, thread.live.resources.remoteTime(), ROUND),
                new TickLag(thread.live.gameVersion().info().tickRate()));
    }

    private static void look(MatchThread thread, Watched watched) {
        long ticks = thread.ticks();
        Duration limit = ticks == 0 ? DEFINE_LIMIT : TICK_LIMIT;
        RemoteTime script = thread.live.resources.remoteTime();
        switch (watched.progress.look(ticks, limit, thread.isBetweenTicks())) {
            case STUCK -> thread.abandon(Outcome.CRASHED, Fault.stuck(thread.thread, limit));
            case STARVED ->
                thread.abandon(
                        Outcome.INTERRUPTED,
                        Fault.starved(thread.thread, limit.multipliedBy(ProgressWatch.STARVED_AFTER_LIMITS)));
            case ALIVE ->
                watched.lag
                        .take(ticks, watched.progress.ownNanos() + script.cpuNanos())
                        .ifPresent(thread.live.control::fail);
        }
    }
}
