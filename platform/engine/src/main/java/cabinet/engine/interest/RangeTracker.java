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
import java.util.Arrays;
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
    private Circle[] circles = {};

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
        int known = circles.length;
        if (known < observers.numbers()) {
            circles = Arrays.copyOf(circles, observers.numbers());
            Arrays.fill(circles, known, circles.length, Circle.NOWHERE);
        }
        // Where most move, measuring the rest as well is cheaper than a search for each player.
        boolean measuresAll = 2 * moved.size() > sightings.size();
        if (measuresAll) sightings.values().forEach(this::measureLater);
        for (Observer observer : observers.all()) {
            Circle before = circles[observer.number()];
            circles[observer.number()] = world.circleOf(observer.player(), range);
            if (!measuresAll) measureBetween(before, circles[observer.number()], observer);
        }
        for (Sighting sighting : moved) {
            sighting.moved = false;
            if (sighting.components > 0) measureAll(sighting);
        }
        moved.clear();
    }

    @Override
    void forget(Observer observer) {
        super.forget(observer);
        circles[observer.number()] = Circle.NOWHERE;
    }

    Circle circleOf(@Nullable WorldPlayer player) {
        Observer observer = observers.of(player);
        return observer == null ? Circle.NOWHERE : circles[observer.number()];
    }

    private void measureBetween(Circle before, Circle now, Observer observer) {
        if (now.equals(before)) return;
        index.forEachInJustOne(before, now, entity -> {
            Sighting sighting = sightings.get(entity);
            if (sighting != null) measure(sighting, observer);
        });
    }

    /** It runs for each pair of a mover and a player, so it looks only at the circles until one has news. */
    private void measureAll(Sighting sighting) {
        for (int number = 0; number < circles.length; number++) {
            if (circles[number].contains(sighting.x, sighting.y) != sighting.seenBy.get(number))
                measure(sighting, observers.numbered(number));
        }
        Observer owner = observers.of(sighting.entity.ownerOrNull());
        if (owner != null) measure(sighting, owner);
    }

    private void measure(Sighting sighting, Observer observer) {
        boolean near = circles[observer.number()].contains(sighting.x, sighting.y);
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
