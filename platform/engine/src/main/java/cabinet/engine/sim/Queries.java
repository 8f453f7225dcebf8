package cabinet.engine.sim;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.engine.rules.Checks;
import cabinet.engine.rules.Circle;
import cabinet.engine.rules.Position;
import cabinet.engine.rules.SightRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds a world's entities by their components and by where they are. A bot finds only what it may see. */
public final class Queries {
    static final Component<?>[] NO_OTHERS = {};

    /** So few are sooner tested one by one than a bot's surroundings are searched. */
    private static final int FEW_MEMBERS = 32;

    private record Neighbour(WorldEntity entity, double distanceSquared) {}

    private static final Comparator<Neighbour> NEAREST_FIRST =
            Comparator.comparingDouble(Neighbour::distanceSquared).thenComparingInt(neighbour -> neighbour.entity.id());

    private final GameWorld world;
    private final List<SpatialIndex> indexes = new ArrayList<>();

    Queries(GameWorld world) {
        this.world = world;
    }

    public SpatialIndex indexOf(Position position) {
        Column column = world.columns.of(position.component());
        for (SpatialIndex index : column.indexes) {
            if (index.position.axes().equals(position.axes())) return index;
        }
        SpatialIndex index = new SpatialIndex(world, column, position);
        column.indexes.add(index);
        indexes.add(index);
        return index;
    }

    /** What the player sees under {@code within}, in no particular order. */
    public List<WorldEntity> inSightOf(WorldPlayer player, SightRange range) {
        List<WorldEntity> found = indexOf(range.position).inside(world.circleOf(player, range));
        found.removeIf(entity -> entity.isOwnedBy(player));
        found.add(player);
        found.addAll(player.spawned());
        return found;
    }

    List<Entity> with(Component<?> component, Component<?>[] others) {
        Column column = world.columns.of(component);
        if (others.length == 0 && world.bot() == null) return column.members();
        List<WorldEntity> found = new ArrayList<>();
        for (Entity candidate : candidates(column, others)) {
            WorldEntity entity = (WorldEntity) candidate;
            if (column.placeOf(entity) != Slot.NOWHERE && entity.has(component) && entity.hasAll(others))
                found.add(entity);
        }
        found.sort(Comparator.comparingInt(column::placeOf));
        return List.copyOf(found);
    }

    List<Entity> near(double x, double y, double radius, Component<?> position, Component<?>[] others) {
        Checks.require(radius >= 0, "near takes a radius of 0 or more, not %s", radius);
        Checks.require(Double.isFinite(x) && Double.isFinite(y), "near takes a finite point, not %s, %s", x, y);
        SpatialIndex index = indexOf(world.columns.of(position).position());
        Circle circle = Circle.around(x, y, radius);
        return index.inside(circle).stream()
                .filter(entity -> entity != world.root && entity.has(position) && entity.hasAll(others))
                .map(entity -> new Neighbour(entity, index.distanceSquared(circle, entity)))
                .sorted(NEAREST_FIRST)
                .<Entity>map(Neighbour::entity)
                .toList();
    }

    /** A short list that holds all who have these components: the rarest one's members, or what a bot has in sight. */
    private List<? extends Entity> candidates(Column first, Component<?>[] others) {
        Column rarest = first;
        SightRange range = first.range();
        for (Component<?> other : others) {
            Column column = world.columns.of(other);
            if (column.size() < rarest.size()) rarest = column;
            if (range == null) range = column.range();
        }
        WorldPlayer bot = world.bot();
        return bot != null && range != null && rarest.size() > FEW_MEMBERS ? inSightOf(bot, range) : rarest.members();
    }

    /** Once a tick, so that an index that is seldom asked does not keep the despawned. */
    void refreshIndexes() {
        for (int i = 0; i < indexes.size(); i++) indexes.get(i).refresh();
    }
}
