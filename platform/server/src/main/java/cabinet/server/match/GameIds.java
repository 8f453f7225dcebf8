package cabinet.server.match;

import cabinet.server.seat.SeatTable;
import cabinet.wire.UserId;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The pool of game IDs and the seats behind each. Anyone reads it with no lock; only {@link Matches} writes. */
public final class GameIds {
    private final AtomicReferenceArray<@Nullable SeatTable> holders = new AtomicReferenceArray<>(UserId.GAMES);
    private int last = -1;

    /** For the ingress, on every packet. */
    public @Nullable SeatTable seatsOf(int game) {
        return holders.get(game);
    }

    /** IDs go round, so that late packets for a match are unlikely to meet its successor. */
    OptionalInt nextFree() {
        for (int tried = 0; tried < UserId.GAMES; tried++) {
            last = (last + 1) % UserId.GAMES;
            if (holders.get(last) == null) return OptionalInt.of(last);
        }
        return OptionalInt.empty();
    }

    /** The one that a resumed match had, if it can be, so that its players keep their user IDs. */
    OptionalInt nextFree(int wanted) {
        return holders.get(wanted) == null ? OptionalInt.of(wanted) : nextFree();
    }

    void take(SeatTable seats) {
        holders.set(seats.game(), seats);
    }

    boolean isHeldBy(SeatTable seats) {
        return seats.equals(holders.get(seats.game()));
    }

    /** Does nothing if the ID has already gone to another match. */
    void free(SeatTable seats) {
        holders.compareAndSet(seats.game(), seats, null);
    }
}
