package cabinet.engine.interest;

import cabinet.engine.interest.Observers.Observer;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.List;

/** Tracks a {@code where}. Nothing tells when its answers change, so each time its system sends all are asked. */
final class PredicateTracker extends Tracker {
    private final Reach reach;
    private boolean askedInThisTick;

    PredicateTracker(GameWorld world, Observers observers, List<Channel> channels, SightListener listener) {
        super(world, observers, channels, listener);
        this.reach = channels.get(0).reach();
    }

    @Override
    void update(boolean due) {
        askedInThisTick = due;
        if (!due) return;
        for (Sighting sighting : sightings.values()) {
            for (Observer observer : observers.all()) ask(sighting, observer);
        }
    }

    /** Asks out of turn, if the predicate is this system's and its answer is from an earlier tick. */
    void askAgain(int system, WorldEntity entity, WorldPlayer player) {
        if (askedInThisTick || channels.get(0).system() != system) return;
        Sighting sighting = sightings.get(entity);
        Observer observer = observers.of(player);
        if (sighting != null && observer != null) world.rules.scope().run(() -> ask(sighting, observer));
    }

    private void ask(Sighting sighting, Observer observer) {
        note(sighting, observer, world.admits(reach, observer.player(), sighting.entity));
    }
}
