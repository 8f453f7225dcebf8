package cabinet.server.transport;

import cabinet.server.seat.SeatConnection;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One match's way to one transport, used by the match's thread alone. It owns a fixed few batches, which is the bound
 * on the queue: while all are away, viewers are simply not packed for.
 */
public final class Outbox {
    /** Enough for the ticks that run back to back after a short stall. */
    private static final int BATCHES = 4;

    private final PacketBatch[] batches = new PacketBatch[BATCHES];
    private @Nullable PacketBatch filling;
    private CompletableFuture<Void> held = CompletableFuture.completedFuture(null);

    public Outbox(Transport transport) {
        for (int i = 0; i < BATCHES; i++) batches[i] = new PacketBatch(transport);
    }

    /** Whether packets can be added this tick. */
    public boolean open() {
        for (int i = 0; filling == null && i < BATCHES; i++) {
            if (!batches[i].isAway()) filling = batches[i];
        }
        return filling != null;
    }

    public void add(SeatConnection connection, byte[] packet, int length) {
        if (filling != null) filling.add(connection, packet, length);
    }

    /** Hands over the tick's packets with one wake-up, as soon as what they show is safe and all earlier ones have gone. */
    public void flush(CompletableFuture<Void> safe) {
        if (filling != null && filling.seal()) {
            if (safe.isDone() && held.isDone()) filling.hand();
            else held = held.runAfterBoth(safe, filling::hand);
        }
        filling = null;
    }
}
