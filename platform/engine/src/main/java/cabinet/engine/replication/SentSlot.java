package cabinet.engine.replication;

import cabinet.engine.rules.Channel;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.Slot;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A slot of a component that some system sends, with how it is sent. */
public final class SentSlot extends Slot {
    private static final WireRecord[] NOT_YET = {};

    /** Whether the records hold a value that viewers may be shown. */
    boolean published;

    /** One record, or one for each chunk of a grid. */
    WireRecord[] records = NOT_YET;

    /** For a system with a predicate: the players for whom it last held. */
    private @Nullable Set<WorldPlayer> seenBy;

    SentSlot(WorldEntity entity, Column column) {
        super(entity, column);
    }

    /** Null if the entity never had the channel's component. */
    public static @Nullable SentSlot of(WorldEntity entity, Channel channel) {
        return (SentSlot) entity.slot(channel.index());
    }

    public boolean isPublished() {
        return published;
    }

    public List<WireRecord> records() {
        return List.of(records);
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
