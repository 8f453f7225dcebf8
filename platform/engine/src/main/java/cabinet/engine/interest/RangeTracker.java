package cabinet.engine.interest;

import cabinet.engine.interest.Observers.Observer;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Circle;
import cabinet.engine.rules.SightRange;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.SpatialIndex;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tracks a {@code within}, at the cost of what moves. An entity that moved is measured against each player. For a
 * player who moved, the index finds what lies between the old circle and the new.
 */
final class RangeTracker extends Tracker {
    private final SightRange range;
    private final SpatialIndex index;
    private final List<Sighting> moved = new ArrayList<>();
    /** By the observers' numbers. */
    private final List<Circle> circles = new ArrayList<>();

    RangeTracker(
            GameWorld world, Observers observers, List<Channel> channels, SightListener listener, SightRange range) {
        super(world, observers, channels, listener);
        this.range = range;
        this.index = world.queries.indexOf(range.position);
        index.onMove(this::noteMove);
    }

    @Override
    Sighting track(WorldEntity entity) {
        Sighting sighting = super.track(entity);
        measureLater(sighting);
        index.locate(entity, this::noteMove);
        return sighting;
    }

    /** In every tick, due or not, so that whatever is sent late is still in sight. */
    @Override
    void update(boolean due) {
        index.refresh();
        while (circles.size() < observers.numbers()) circles.add(Circle.NOWHERE);
        for (Observer observer : observers.all()) moveCircle(observer);
        for (Sighting sighting : moved) {
            sighting.moved = false;
            if (sighting.components == 0) continue;
            for (Observer observer : observers.all()) measure(sighting, observer);
        }
        moved.clear();
    }

    @Override
    void forget(Observer observer) {
        super.forget(observer);
        circles.set(observer.number(), Circle.NOWHERE);
    }

    Circle circleOf(@Nullable WorldPlayer player) {
        Observer observer = observers.of(player);
        return observer == null ? Circle.NOWHERE : circles.get(observer.number());
    }

    private void moveCircle(Observer observer) {
        Circle now = world.circleOf(observer.player(), range);
        Circle before = circles.set(observer.number(), now);
        if (now.equals(before)) return;
        index.forEachInJustOne(before, now, entity -> {
            Sighting sighting = sightings.get(entity);
            if (sighting != null) measure(sighting, observer);
        });
    }

    private void measure(Sighting sighting, Observer observer) {
        boolean near = circles.get(observer.number()).contains(sighting.x, sighting.y);
        note(sighting, observer, near || sighting.entity.isOwnedBy(observer.player()));
    }

    private void noteMove(WorldEntity entity, double x, double y) {
        Sighting sighting = sightings.get(entity);
        // One that was despawned keeps its place, which says how soon viewers should hear that it is gone.
        if (sighting == null || !entity.exists()) return;
        sighting.x = x;
        sighting.y = y;
        measureLater(sighting);
    }

    private void measureLater(Sighting sighting) {
        if (!sighting.moved) moved.add(sighting);
        sighting.moved = true;
    }
}
