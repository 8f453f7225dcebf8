package cabinet.engine.replication;

import cabinet.engine.interest.Sighting;
import cabinet.engine.rules.Channel;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.Slot;
import cabinet.engine.sim.WorldEntity;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A slot of a component that some system sends, with how it is sent. */
public final class SentSlot extends Slot {
    private static final WireRecord[] NOT_YET = {};

    /** For the {@link RecordListener} to note that it has a change of audience in hand. */
    public boolean noted;

    /** Whether the records hold a value that viewers may be shown. */
    boolean published;
    /** One record, or one for each chunk of a grid. */
    WireRecord[] records = NOT_YET;
    /** Under {@code where} and {@code within}: who sees it, or saw it when it was last published. */
    @Nullable
    Sighting sighting;

    SentSlot(WorldEntity entity, Column column) {
        super(entity, column);
    }

    /** Null unless viewers may be shown the entity's value of the channel's component. */
    public static @Nullable SentSlot published(WorldEntity entity, Channel channel) {
        SentSlot slot = of(entity, channel);
        return slot != null && slot.published ? slot : null;
    }

    /** Null if the entity never had the channel's component. */
    static @Nullable SentSlot of(WorldEntity entity, Channel channel) {
        return (SentSlot) entity.slot(channel.index());
    }

    public Channel channel() {
        return Objects.requireNonNull(column.channel);
    }

    public boolean isPublished() {
        return published;
    }

    public List<WireRecord> records() {
        return Arrays.asList(records);
    }

    public @Nullable Sighting sighting() {
        return sighting;
    }
}
