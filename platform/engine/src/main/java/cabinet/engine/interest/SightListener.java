package cabinet.engine.interest;

import cabinet.engine.rules.Channel;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.List;

/** Told when a player begins or ceases to see what these channels send about an entity. */
@FunctionalInterface
public interface SightListener {
    void sightChanged(List<Channel> channels, WorldEntity entity, WorldPlayer player, boolean sees);
}
