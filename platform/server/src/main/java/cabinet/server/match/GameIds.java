package cabinet.server.match;

import cabinet.server.seat.SeatTable;
import cabinet.wire.UserId;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The pool of game IDs and the match that holds each. Anyone reads it with no lock; only {@link Matches} writes. */
public final class GameIds {
    private final AtomicReferenceArray<@Nullable MatchThread> holders = new AtomicReferenceArray<>(UserId.GAMES);
    private int last = -1;

    /** For the door, on every packet. */
    public @Nullable SeatTable seatsOf(int game) {
        MatchThread holder = holders.get(game);
        return holder == null ? null : holder.live.seats();
    }

    /** IDs go round, so that late packets for a match are unlikely to meet its successor. */
    OptionalInt nextFree() {
        for (int tried = 0; tried < UserId.GAMES; tried++) {
            last = (last + 1) % UserId.GAMES;
            if (holders.get(last) == null) return OptionalInt.of(last);
        }
        return OptionalInt.empty();
    }

    void take(int game, MatchThread holder) {
        holders.set(game, holder);
    }

    void free(int game) {
        holders.set(game, null);
    }

    List<MatchThread> holders() {
        List<MatchThread> all = new ArrayList<>();
        for (int game = 0; game < UserId.GAMES; game++) {
            MatchThread holder = holders.get(game);
            if (holder != null) all.add(holder);
        }
        return all;
    }
}
