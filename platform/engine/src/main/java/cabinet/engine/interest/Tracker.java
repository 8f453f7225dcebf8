package cabinet.engine.interest;

import cabinet.engine.interest.Observers.Observer;
import cabinet.engine.rules.Channel;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps the sightings of the entities that have any component of one {@code sends}. */
abstract class Tracker {
    final GameWorld world;
    final Observers observers;
    /** They share one audience, priority and system. */
    final List<Channel> channels;

    final Map<WorldEntity, Sighting> sightings = new LinkedHashMap<>();
    private final SightListener listener;

    Tracker(GameWorld world, Observers observers, List<Channel> channels, SightListener listener) {
        this.world = world;
        this.observers = observers;
        this.channels = channels;
        this.listener = listener;
    }

    /** @param due whether the channels send in this tick */
    abstract void update(boolean due);

    Sighting track(WorldEntity entity) {
        Sighting sighting = sightings.computeIfAbsent(entity, added -> new Sighting(added, observers));
        sighting.components++;
        return sighting;
    }

    final void untrack(Sighting sighting) {
        if (--sighting.components == 0) sightings.remove(sighting.entity);
    }

    void forget(Observer observer) {
        for (Sighting sighting : sightings.values()) note(sighting, observer, false);
    }

    final void note(Sighting sighting, Observer observer, boolean sees) {
        if (sighting.seenBy.get(observer.number()) == sees) return;
        sighting.seenBy.set(observer.number(), sees);
        listener.sightChanged(channels, sighting.entity, observer.player(), sees);
    }
}
