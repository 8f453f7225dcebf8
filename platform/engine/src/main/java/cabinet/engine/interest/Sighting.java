package cabinet.engine.interest;

import cabinet.engine.rules.Circle;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Who sees one entity under one {@code where} or {@code within}. */
public final class Sighting {
    final WorldEntity entity;
    /** By the observers' numbers. */
    final BitSet seenBy = new BitSet(0);
    /** How many of the audience's components the entity has. */
    int components;

    // Under within: where the entity is or was last, and whether all players must be measured against it again.
    double x = Double.NaN;
    double y = Double.NaN;
    boolean moved;

    private final Observers observers;

    Sighting(WorldEntity entity, Observers observers) {
        this.entity = entity;
        this.observers = observers;
    }

    public boolean isSeen() {
        return !seenBy.isEmpty();
    }

    public boolean isSeenBy(@Nullable WorldPlayer player) {
        Observers.Observer observer = observers.of(player);
        return observer != null && seenBy.get(observer.number());
    }

    public void forEachPlayer(Consumer<WorldPlayer> visit) {
        for (int i = seenBy.nextSetBit(0); i >= 0; i = seenBy.nextSetBit(i + 1))
            visit.accept(observers.numbered(i).player());
    }

    /** How far the entity is from the middle of the circle, though never beyond its edge; 0 if it has no position. */
    public double distanceIn(Circle circle) {
        double squared = Math.min(circle.distanceSquared(x, y), circle.radiusSquared());
        return squared > 0 ? Math.sqrt(squared) : 0;
    }
}
