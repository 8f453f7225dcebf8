package cabinet.engine.sim;

import cabinet.api.World;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Actions waiting for their tick. Those of one tick run in the order they were set. */
final class Timers {
    private static final int MAX_WAITING = 100_000;

    private record Timer(long tick, long order, Consumer<World> action) {}

    private final PriorityQueue<Timer> waiting =
            new PriorityQueue<>(Comparator.comparingLong(Timer::tick).thenComparingLong(Timer::order));
    private long added;

    void add(long tick, Consumer<World> action) {
        if (waiting.size() >= MAX_WAITING) throw new IllegalStateException("over " + MAX_WAITING + " timers are set");
        waiting.add(new Timer(tick, added++, action));
    }

    void runDue(int tick, World world) {
        while (!waiting.isEmpty() && waiting.element().tick() <= tick)
            waiting.remove().action().accept(world);
    }

    void addTo(StateHash hash) {
        hash.add(added);
        waiting.stream()
                .sorted(waiting.comparator())
                .forEach(timer -> hash.add(timer.tick).add(timer.order));
    }
}
