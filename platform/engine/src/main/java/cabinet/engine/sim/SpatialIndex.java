package cabinet.engine.sim;

import cabinet.api.Entity;
import cabinet.engine.rules.Circle;
import cabinet.engine.rules.Position;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Where the entities that have one position are. It serves {@code near}, {@code within} and bots, and is made when the
 * first of them needs it. It is no part of the state: answers do not depend on its shape.
 */
public final class SpatialIndex {
    /** Told of each entity that has come, moved or gone. One that is nowhere is at NaN. */
    @FunctionalInterface
    public interface MoveListener {
        void moved(WorldEntity entity, double x, double y);
    }

    private static final class Entry extends Quadtree.Point {
        boolean stale;

        Entry(WorldEntity entity) {
            super(entity);
        }
    }

    final Position position;

    private final GameWorld world;
    private final Column column;
    /** Whether an entity may move though its value stays the same, as one that is carried by another. */
    private final boolean readsBeyondValue;

    private final Quadtree tree = new Quadtree();
    private final IdentityHashMap<WorldEntity, Entry> entries = new IdentityHashMap<>();
    private final List<MoveListener> listeners = new ArrayList<>();
    /** To be read again before the next answer: those that were written, and those that can move without a write. */
    private final List<Entry> stale = new ArrayList<>();

    SpatialIndex(GameWorld world, Column column, Position position) {
        this.world = world;
        this.column = column;
        this.position = position;
        this.readsBeyondValue = position.hasOwnAxes()
                && (Mutability.refersToEntities(column.component.codec())
                        || Mutability.isMutable(position.axes().x())
                        || Mutability.isMutable(position.axes().y()));
        changed(world.root);
        for (Entity member : column.members()) changed((WorldEntity) member);
    }

    public void onMove(MoveListener listener) {
        listeners.add(listener);
    }

    /** Tells the listener where the entity was at the last {@link #refresh}. */
    public void locate(WorldEntity entity, MoveListener listener) {
        Entry entry = entries.get(entity);
        if (entry != null) listener.moved(entity, entry.x(), entry.y());
    }

    /** Visits those that, at the last {@link #refresh}, were in one of the circles but not in both. */
    public void forEachInJustOne(Circle first, Circle second, Consumer<WorldEntity> visit) {
        tree.forEachInJustOne(first, second, visit);
    }

    /** Catches up with the world. */
    public void refresh() {
        if (!stale.isEmpty()) world.readAll(this::readStale);
    }

    void changed(WorldEntity entity) {
        Entry entry = entries.computeIfAbsent(entity, Entry::new);
        if (!entry.stale) stale.add(entry);
        entry.stale = true;
    }

    /** In no particular order, and with the world itself if it has the position. */
    List<WorldEntity> inside(Circle circle) {
        refresh();
        List<WorldEntity> found = new ArrayList<>();
        tree.forEachInJustOne(Circle.NOWHERE, circle, found::add);
        return found;
    }

    double distanceSquared(Circle circle, WorldEntity entity) {
        Entry entry = Objects.requireNonNull(entries.get(entity));
        return circle.distanceSquared(entry.x(), entry.y());
    }

    private void readStale() {
        for (Entry entry : stale) read(entry);
        stale.removeIf(entry -> !entry.stale);
    }

    private void read(Entry entry) {
        Object value = entry.entity.exists() ? entry.entity.value(column) : null;
        double x = value == null ? Double.NaN : position.x(value);
        double y = value == null ? Double.NaN : position.y(value);
        entry.stale = value != null && position.hasOwnAxes() && (readsBeyondValue || column.isMutable(value));
        if (value == null) entries.remove(entry.entity);
        if (x == entry.x() && y == entry.y()) return;
        tree.put(entry, x, y);
        for (int i = 0; i < listeners.size(); i++) listeners.get(i).moved(entry.entity, entry.x(), entry.y());
    }
}
