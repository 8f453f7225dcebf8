package cabinet.engine;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one component of one entity is sent. A slot outlives the removal of its value, so that a "gone" still on its way and a
 * value set later belong to the same records and cannot overtake each other.
 */
final class Slot {
    static final int NOWHERE = -1;
    private static final WireRecord[] NOT_YET = {};

    final WorldEntity entity;
    final Column column;

    /** Where the entity is among the column's members. */
    int place = NOWHERE;

    /** Whether the slot is in the world's list of changes. */
    boolean changed;

    /** Whether the records hold a value that viewers may be shown. */
    boolean published;

    /** One record, or one for each chunk of a grid. */
    WireRecord[] records = NOT_YET;

    /** For a system with a predicate: the players for whom it last held. */
    private @Nullable Set<WorldPlayer> seenBy;

    Slot(WorldEntity entity, Column column) {
        this.entity = entity;
        this.column = column;
    }

    /** Returns whether that is news. */
    boolean noteSighting(WorldPlayer player, boolean seen) {
        if (seenBy == null) seenBy = new HashSet<>();
        return seen ? seenBy.add(player) : seenBy.remove(player);
    }

    boolean isSeenBy(@Nullable WorldPlayer player) {
        return seenBy != null && seenBy.contains(player);
    }

    void forgetSightings() {
        seenBy = null;
    }
}
