package cabinet.api;

import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * All the state of one match. The same seed and inputs give the same world.
 *
 * <p>Lists are snapshots: spawn and despawn freely while walking one.
 */
public interface World extends Holder {
    /** 0 as play begins, 1 in the first run of the systems. */
    int tick();

    /** The only source of randomness a game may use. */
    RandomGenerator random();

    /** What was chosen for a {@linkplain Rules#roomOption room option}. */
    <T> T option(Option<T> option);

    /** Those who have not left, in order of joining. */
    List<Player> players();

    /** The entities and players that have the component, in the order they got it. */
    List<Entity> with(Component<?> component);

    /** Creates an entity that nobody owns. */
    Entity spawn();

    /** Runs the action this many ticks from now (at least 1), before that tick's systems. */
    void after(int ticks, Consumer<World> action);

    /** Ends the match when this tick is done. */
    void end();
}
