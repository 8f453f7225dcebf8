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

    /** Whether the match is a private room's, whose creator chooses the options and the opponents. */
    boolean isPrivate();

    /** Those who have not left, in order of joining. */
    List<Player> players();

    /** The entities and players that have the component, in the order they got it. */
    List<Entity> with(Component<?> component);

    /** Those of them that have the other components too. It costs what the rarest component does. */
    List<Entity> with(Component<?> component, Component<?>... others);

    /**
     * The entities and players that are at most this far from a point and have the other components too, nearest first
     * and then by ID. It costs what is near, however big the world is.
     *
     * @param position a record with the numbers {@code x} and {@code y}
     */
    List<Entity> near(double x, double y, double radius, Component<?> position, Component<?>... others);

    /** Creates an entity that nobody owns. */
    Entity spawn();

    /** The same, with components, as in {@code spawn(AT.is(point), SIZE.is(3))}. */
    default Entity spawn(Component.Value<?>... components) {
        Entity entity = spawn();
        for (Component.Value<?> component : components) component.setOn(entity);
        return entity;
    }

    /** Runs the action this many ticks from now (at least 1), before that tick's systems. */
    void after(int ticks, Consumer<World> action);

    /** True until play begins. Only rules that run {@linkplain Rules#whileWaiting while waiting} ever see that. */
    boolean isWaiting();

    /** Starts a waiting match when this tick is done, if it has enough players and its teams are not lopsided. */
    void start();

    /** Adds a line of the game's own to everybody's {@linkplain Rules#chat chat}. */
    void say(String text);

    /** Ends the match when this tick is done. */
    void end();

    /** From now on nobody new gets a seat. Whoever has one still comes in or comes back, and so do spectators. */
    void closeToNewcomers();

    /** Undoes {@link #closeToNewcomers}. A running match takes newcomers only under {@link Life#joinsMidMatch}. */
    void openToNewcomers();

    /**
     * Whether the host is playing these ticks a second time, to bring the match back from its journal. Use it to skip
     * what reaches outside the match, such as logging. The world must never depend on it.
     */
    boolean isRerun();
}
