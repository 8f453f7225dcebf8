package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Event;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.rules.PlatformComponents;
import cabinet.wire.Messages;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity and its slots. Every write passes through here, which is how changes are tracked. */
public class WorldEntity implements Entity {
    public final GameWorld world;
    private final int id;
    private final @Nullable WorldPlayer spawner;
    private @Nullable Slot[] slots;

    /** By column. They lie here, not in the slots, so that reading several touches little memory. */
    private @Nullable Object[] values;

    private boolean exists = true;

    WorldEntity(GameWorld world, int id, @Nullable WorldPlayer spawner) {
        this.world = world;
        this.id = id;
        this.spawner = spawner;
        this.slots = new Slot[world.columns.size()];
        this.values = new Object[slots.length];
    }

    @Override
    public final int id() {
        return id;
    }

    @Override
    public final World world() {
        return world;
    }

    @Override
    public final Player owner() {
        WorldPlayer owner = ownerOrNull();
        if (owner == null) throw new IllegalStateException(this + " has no owner; spawn it with player.spawn()");
        return owner;
    }

    @Override
    public final boolean isOwnedBy(Player player) {
        return ownerOrNull() == player;
    }

    @Override
    public final boolean exists() {
        return exists;
    }

    @Override
    public final boolean has(Component<?> component) {
        return readable(world.columns.of(component)) != null;
    }

    @Override
    @SuppressWarnings("unchecked") // Only set() stores values, and it takes the component's type.
    public final <T> T get(Component<T> component) {
        Column column = world.columns.of(component);
        Object value = readable(column);
        if (value == null) {
            String seen = world.bot() == null ? "" : " that this bot may see";
            throw new IllegalStateException(this + " has no \"" + component.name() + "\"" + seen);
        }
        return (T)
                (column.isKeptAs(component)
                        ? value
                        : SameShape.convert(value, column.component.codec(), component.codec(), world));
    }

    @Override
    public <T> Entity set(Component<T> component, T value) {
        if (value == null) {
            throw new IllegalArgumentException(
                    "\"" + component.name() + "\" was set to null; remove it, or give it an optional codec");
        }
        write(component, value);
        return this;
    }

    @Override
    public final Entity remove(Component<?> component) {
        write(component, null);
        return this;
    }

    @Override
    public final <T> void emit(Event<T> event, T value) {
        world.requireWritable();
        world.listener.emitted(this, event, value);
    }

    @Override
    public void despawn() {
        world.requireWritable();
        if (id == Messages.WORLD) throw new IllegalStateException("the world cannot be despawned");
        if (spawner != null) spawner.spawned.remove(this);
        vanish();
        world.forget(this);
        world.remote.despawned(this);
    }

    @Override
    public String toString() {
        return id == Messages.WORLD ? "the world" : "entity " + id;
    }

    public @Nullable WorldPlayer ownerOrNull() {
        return spawner;
    }

    public final Messages.Subject subject() {
        return new Messages.Subject(id, spawner == null ? Messages.WORLD : spawner.id());
    }

    public final @Nullable Slot slot(int column) {
        return column < slots.length ? slots[column] : null;
    }

    public final @Nullable Object value(Column column) {
        return column.index < values.length ? values[column.index] : null;
    }

    public int readAhead() {
        int sum = 0;
        for (Object value : values) sum += value instanceof Integer ? 1 : 0;
        return sum;
    }

    /** The value to send. Of a player who left, that is only who they were. */
    public final @Nullable Object sentValue(Column column) {
        return exists || column.component.equals(PlatformComponents.PLAYER) ? value(column) : null;
    }

    final boolean hasAll(Component<?>[] components) {
        for (Component<?> component : components) {
            if (!has(component)) return false;
        }
        return true;
    }

    /** Leaves every query and every replica, but keeps the values. */
    final void vanish() {
        exists = false;
        for (Slot slot : slots) {
            if (slot == null) continue;
            slot.column.remove(slot);
            slot.column.changed(this);
            world.noteChange(slot);
        }
    }

    void addTo(StateHash hash, List<Column> columns) {
        hash.add(id).add(spawner == null ? Messages.WORLD : spawner.id()).add(exists);
        for (Column column : columns) {
            Object value = value(column);
            if (value != null) hash.add(column.component.name(), column.component.codec(), value);
        }
    }

    private @Nullable Object readable(Column column) {
        Object value = value(column);
        WorldPlayer bot = world.bot();
        if (value == null || bot == null) return value;
        return column.channel != null && world.admits(column.channel.reach(), bot, this) ? sentValue(column) : null;
    }

    private void write(Component<?> component, @Nullable Object given) {
        world.requireWritable();
        Column column = world.columns.of(component);
        Object value = given == null || column.isKeptAs(component)
                ? given
                : SameShape.convert(given, component.codec(), column.component.codec(), world);
        Object before = value(column);
        // A mutable value is taken even if it is equal for now, since the game may go on to change it.
        if (Objects.equals(before, value) && (value == null || !column.isMutable(value))) return;
        if (column.index >= slots.length) {
            slots = Arrays.copyOf(slots, world.columns.size());
            values = Arrays.copyOf(values, slots.length);
        }
        Slot slot = slots[column.index];
        if (slot == null) {
            slot = column.channel == null ? new Slot(this, column) : world.listener.newSentSlot(this, column);
            slots[column.index] = slot;
        }
        if (value == null) column.remove(slot);
        else if (before == null && exists && id != Messages.WORLD) column.add(slot);
        values[column.index] = value;
        column.changed(this);
        world.noteChange(slot);
        world.remote.wrote(this, column.component, value);
    }
}
