package cabinet.engine.interest;

import cabinet.api.Audience;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Circle;
import cabinet.engine.rules.Reach;
import cabinet.engine.rules.SightRange;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who may see what in one world. Owners, targets and teams are looked up when asked; the audiences of {@code where} and
 * {@code within} are tracked, for all players alike, so that viewers and the replay share the work.
 */
public final class Interest {
    private final GameWorld world;
    private final Observers observers = new Observers();
    private final List<Tracker> trackers = new ArrayList<>();
    private final List<PredicateTracker> predicates = new ArrayList<>();
    /** By channel. */
    private final @Nullable Tracker[] trackerOf;

    public Interest(GameWorld world, SightListener listener) {
        this.world = world;
        this.trackerOf = new Tracker[world.rules.channels().size()];
        world.rules.channels().stream()
                .filter(channel -> channel.reach().isListed())
                .collect(Collectors.groupingBy(Channel::reach, LinkedHashMap::new, Collectors.toList()))
                .forEach((reach, channels) -> addTracker(reach.range(), channels, listener));
    }

    /** The entity has got the channel's component. Null if the channel's audience needs no tracking. */
    public @Nullable Sighting track(Channel channel, WorldEntity entity) {
        Tracker tracker = trackerOf[channel.index()];
        return tracker == null ? null : tracker.track(entity);
    }

    /** The entity has lost the component. The listener hears nothing of it. */
    public void untrack(Channel channel, Sighting sighting) {
        Objects.requireNonNull(trackerOf[channel.index()]).untrack(sighting);
    }

    /** Catches up with a tick, in the scope of the game's code. */
    public void update(Predicate<Channel> isDue) {
        if (trackers.isEmpty()) return;
        observers.follow(world.present(), left -> trackers.forEach(tracker -> tracker.forget(left)));
        for (Tracker tracker : trackers) tracker.update(isDue.test(tracker.channels.get(0)));
    }

    /** Brings the system's predicates up to date for one entity and player, before something is sent out of turn. */
    public void askAgain(int system, WorldEntity entity, WorldPlayer player) {
        for (int i = 0; i < predicates.size(); i++) predicates.get(i).askAgain(system, entity, player);
    }

    /** What the player saw at the last update, of a channel that is sent {@code within} a distance. */
    public Circle circleOf(Channel channel, @Nullable WorldPlayer player) {
        return trackerOf[channel.index()] instanceof RangeTracker range ? range.circleOf(player) : Circle.NOWHERE;
    }

    /** The players whom the reach admits at this moment, tracked or not. */
    public List<WorldPlayer> audienceOf(Reach reach, WorldEntity entity) {
        if (reach.audience() == Audience.EVERYONE) return world.present();
        List<WorldPlayer> admitted = new ArrayList<>();
        WorldPlayer owner = entity.ownerOrNull();
        if (reach.audience() == Audience.TEAM || reach.isListed()) {
            for (WorldPlayer player : world.present()) {
                if (world.admits(reach, player, entity)) admitted.add(player);
            }
        } else if (owner != null && reach.audience() != Audience.SCREENS) {
            if (reach.audience() == Audience.TARGETERS) admitted.addAll(owner.targeters());
            if (!admitted.contains(owner)) admitted.add(owner);
        }
        return admitted;
    }

    private void addTracker(@Nullable SightRange range, List<Channel> channels, SightListener listener) {
        Tracker tracker = range == null
                ? new PredicateTracker(world, observers, channels, listener)
                : new RangeTracker(world, observers, channels, listener, range);
        trackers.add(tracker);
        if (tracker instanceof PredicateTracker predicate) predicates.add(predicate);
        for (Channel channel : channels) trackerOf[channel.index()] = tracker;
    }
}
