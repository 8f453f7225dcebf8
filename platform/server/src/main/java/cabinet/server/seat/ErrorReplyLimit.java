package cabinet.server.seat;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongSupplier;

/**
 * Limits error replies in fixed memory, since UDP senders can be forged without end. Senders are hashed into shares,
 * so that one flood does not use up the errors owed to everyone else.
 */
final class ErrorReplyLimit {
    private static final int SHARES = 64;
    private static final int BURST = 20;
    private static final long INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** For each share, the time by which its replies so far are paid for. */
    private final AtomicLongArray paidUntil = new AtomicLongArray(SHARES);

    private final LongSupplier nanos;

    ErrorReplyLimit(LongSupplier nanos) {
        this.nanos = nanos;
        for (int share = 0; share < SHARES; share++) paidUntil.set(share, nanos.getAsLong());
    }

    boolean allows(Peer sender) {
        int share = Math.floorMod(sender.hashCode(), SHARES);
        long now = nanos.getAsLong();
        long until = paidUntil.get(share);
        long debt = Math.max(0, until - now);
        return debt < BURST * INTERVAL_NANOS && paidUntil.compareAndSet(share, until, now + debt + INTERVAL_NANOS);
    }
}
