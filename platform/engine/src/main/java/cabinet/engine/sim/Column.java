package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Position;
import cabinet.engine.rules.SightRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One component in one world: who has it, and how it is sent. */
public final class Column {
    public final int index;
    public final Component<?> component;
    public final @Nullable Channel channel;
    private final boolean allowsMutable;

    /** In order of coming, with a gap for each that left. A linked set would cost a wait for memory at each member. */
    private final List<@Nullable WorldEntity> members = new ArrayList<>();

    /** One for each way in which the component is read as a position: mostly none, and seldom more than one. */
    final List<SpatialIndex> indexes = new ArrayList<>(0);

    private int gaps;
    private boolean asked;
    private @Nullable List<Entity> snapshot;
    private @Nullable Position position;

    Column(int index, Component<?> component, @Nullable Channel channel) {
        this.index = index;
        this.component = component;
        this.channel = channel;
        this.allowsMutable = Mutability.allowsMutable(component.codec());
    }

    /** False for another constant that stands for the same component of a script, with values of its own. */
    @SuppressWarnings("ReferenceEquality") // Components are constants, and this runs at every read.
    boolean isKeptAs(Component<?> constant) {
        return constant == component;
    }

    /** Whether the game could change this value of the component in place. */
    public boolean isMutable(Object value) {
        return allowsMutable && Mutability.isMutable(value);
    }

    /** The component read by its fields x and y, for {@code near}. */
    Position position() {
        if (position == null) position = Position.of(component, "near");
        return position;
    }

    /** Null unless the component is sent to those {@code within} a distance. */
    @Nullable
    SightRange range() {
        return channel == null ? null : channel.reach().range();
    }

    int size() {
        return members.size() - gaps;
    }

    /** The entity's value has come, changed or gone. */
    void changed(WorldEntity entity) {
        for (int i = 0; i < indexes.size(); i++) indexes.get(i).changed(entity);
    }

    /** Where a member stands in the order of coming; {@link Slot#NOWHERE} for any other entity. */
    int placeOf(WorldEntity entity) {
        Slot slot = entity.slot(index);
        return slot == null ? Slot.NOWHERE : slot.place;
    }

    void add(Slot slot) {
        slot.place = members.size();
        members.add(slot.entity);
        snapshot = null;
    }

    void remove(Slot slot) {
        if (slot.place == Slot.NOWHERE) return;
        members.set(slot.place, null);
        slot.place = Slot.NOWHERE;
        snapshot = null;
        if (++gaps > members.size() / 2) closeGaps();
    }

    /** The same list from tick to tick, until a member comes or goes. */
    @SuppressWarnings("unchecked") // Storing into an array of entities would read each of them, to check its class.
    List<Entity> members() {
        asked = true;
        if (snapshot == null) {
            Object[] present = new Object[size()];
            for (int i = 0, count = 0; count < present.length; i++) {
                if (members.get(i) != null) present[count++] = members.get(i);
            }
            snapshot = (List<Entity>) (List<?>) List.of(present);
        }
        return snapshot;
    }

    /** The members if a system has asked for them since the last call, and otherwise none. */
    public List<Entity> membersIfAsked() {
        List<Entity> found = asked ? members() : List.of();
        asked = false;
        return found;
    }

    void addTo(StateHash hash) {
        if (size() > 0) hash.add(members.stream().filter(Objects::nonNull).toList());
    }

    private void closeGaps() {
        members.removeIf(Objects::isNull);
        gaps = 0;
        for (int i = 0; i < members.size(); i++) {
            Objects.requireNonNull(members.get(i).slot(index)).place = i;
        }
    }
}
