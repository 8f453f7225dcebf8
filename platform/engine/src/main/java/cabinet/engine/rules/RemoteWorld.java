package cabinet.engine.rules;

import cabinet.api.Component;
import cabinet.api.Entity;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.api.World;
import cabinet.engine.Costs;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The world of a game whose code runs in another process. The engine keeps the roster and a mirror of the world, which it
 * replicates as any other. It tells this of every edit of the mirror, and this edits the mirror as the game does.
 */
public interface RemoteWorld {
    /** For a game whose code runs here. */
    RemoteWorld NONE = new RemoteWorld() {};

    /** The engine's side. */
    interface Mirror extends World {
        /** One that exists, a player who has played, or with 0 the world itself. */
        @Nullable
        Entity entity(int id);

        /** Stands for an entity that has been despawned and forgotten, of which the game still has something to say. */
        Entity recall(int id, @Nullable Player owner);
    }

    /** What runs the game's code, such as "Node 20". Another may reckon otherwise. */
    default Optional<String> engine() {
        return Optional.empty();
    }

    /** The constant under which the mirror keeps the game's component of this name. */
    default Optional<Component<?>> component(String name) {
        return Optional.empty();
    }

    default void attach(Mirror mirror) {}

    /** The room's options, or whether it is private, may have changed. */
    default void planned() {}

    /** Runs a tick's bots, commands, timers and systems. */
    default void play() {}

    /** Credits each system with its part of the ticks since the last call, which so far has all been the platform's. */
    default void attributeTime(Costs costs) {}

    /** Comes before the ranking, statistics and team scores are asked about these players. */
    default void score(List<? extends Player> competitors) {}

    /** Of the state that is not mirrored: chance, timers and bots. */
    default long fingerprint() {
        return 0;
    }

    default void added(Player player) {}

    default void succeeded(Player player, Player earlier) {}

    /** One who is forgotten is no longer known to the mirror either, as before the start and in an endless match. */
    default void removed(Player player, boolean forgotten) {}

    /** A saved field has this value now, for all of the person's players. */
    default void saved(Player player, int field, Object value) {}

    default void held(Player player, int index, Input<?> input, Object value) {}

    default void resetInputs(Player player) {}

    default void botTookOver(Player player) {}

    default void botReleased(Player player) {}

    default void changedTeam(Player player) {}

    default void retargeted(Player player, @Nullable Player target) {}

    default void spawned(Entity entity, @Nullable Player owner) {}

    default void despawned(Entity entity) {}

    /** A null value is a removal. */
    default void wrote(Entity entity, Component<?> component, @Nullable Object value) {}
}
