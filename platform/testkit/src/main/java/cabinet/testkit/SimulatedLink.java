package cabinet.testkit;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Packets on their way in one direction. */
final class SimulatedLink {
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    private record Flight(int arrival, long order, byte[] packet) {}

    private final PriorityQueue<Flight> flying =
            new PriorityQueue<>(Comparator.comparingInt(Flight::arrival).thenComparingLong(Flight::order));
    private final RandomGenerator random;
    private long sent;

    SimulatedLink(RandomGenerator random) {
        this.random = random;
    }

    void send(byte[] packet, int now, Network network) {
        if (random.nextDouble() < network.loss()) return;
        for (int copies = random.nextDouble() < network.duplication() ? 2 : 1; copies > 0; copies--) {
            flying.add(
                    new Flight(now + network.delayTicks() + random.nextInt(network.jitterTicks() + 1), sent++, packet));
        }
    }

    void deliver(int now, Consumer<byte[]> receiver) {
        while (!flying.isEmpty() && flying.element().arrival <= now) receiver.accept(flying.remove().packet);
    }

    void cut() {
        flying.clear();
    }
}
