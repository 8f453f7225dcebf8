package cabinet.engine.sim;

import cabinet.api.Event;
import org.jspecify.annotations.Nullable;

/** Told, as it happens, of what an onlooker must know beside changed slots. It must change nothing in the world. */
public interface WorldListener {
    WorldListener NONE = new WorldListener() {};

    /** Makes the slot of a sent component. A subclass keeps the listener's own state where a tick finds it soonest. */
    default Slot newSentSlot(WorldEntity entity, Column column) {
        return new Slot(entity, column);
    }

    /** A person has become this player, and the game has heard of it. */
    default void joined(int person, WorldPlayer player) {}

    default void emitted(WorldEntity entity, Event<?> event, Object value) {}

    default void said(Chat.Entry entry) {}

    default void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {}

    default void changedTeam(WorldPlayer player) {}
}
