package cabinet.server.match;

import cabinet.server.seat.MatchTag;
import cabinet.wire.UserId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Says which matches are running their game's code just now. Kept in a mapped file, it outlives the process, and tells
 * the next start which match may have ended this one.
 */
public final class GameCodeMarks {
    /** A cache line for each game ID, so that no two threads share one. */
    private static final int MARK_BYTES = 64;

    public static final int BYTES = UserId.GAMES * MARK_BYTES;

    private final ByteBuffer marks;

    public GameCodeMarks(ByteBuffer marks) {
        this.marks = marks;
    }

    /** Clears the marks that the last process left, and returns their matches. */
    public List<MatchTag> takeLeftovers() {
        List<MatchTag> left = new ArrayList<>();
        for (int game = 0; game < UserId.GAMES; game++) {
            long bits = marks.getLong(game * MARK_BYTES);
            if (bits != 0) left.add(new MatchTag(bits));
            leave(game);
        }
        return left;
    }

    void enter(int game, MatchTag match) {
        marks.putLong(game * MARK_BYTES, match.bits());
    }

    void leave(int game) {
        marks.putLong(game * MARK_BYTES, 0);
    }
}
