package cabinet.api;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A person or bot in a match. Seats are reused; a player stays in the standings. */
public interface Player extends Entity, Person {

    /** True for a bot that fills an empty place, false for a person, even while a bot stands in for them. */
    boolean isBot();

    /** The value held this tick: the input's initial value before the first, and after a drop. */
    <T> T input(Input<T> input);

    /** The value is stored before anybody is sent what this tick has changed. */
    <T> Player setSaved(Saved<T> field, T value);

    /** An index into {@link Rules#teams}; 0 in a game without teams. */
    int team();

    void setTeam(int team);

    Optional<Player> target();

    void setTarget(@Nullable Player target);

    /** Whoever targets this player, earliest first. */
    List<Player> targetedBy();

    /**
     * Says that this player's own game is over, as after a knock-out or at the finish line. If they are connected now,
     * leaving from here on is not quitting: they are not shown as dropped, and keep their credit on the leaderboard.
     */
    void markOut();

    /**
     * Where the entity was on this player's screen as they gave the input that is held now, by a position that the game {@linkplain
     * Rules#rewinds rewinds}. Empty if it had none then, or is gone.
     */
    Optional<Spot> saw(Entity entity, Component<?> position);

    /** Adds a line of the game's own to this player's {@linkplain Rules#chat chat} alone. */
    void tell(String text);

    /**
     * Takes this person's seat, and shows them the reason. They leave before the next tick, with {@link Rules#onLeave}. It does
     * nothing to a bot.
     */
    void dismiss(String reason);

    /** Creates an entity that this player owns. */
    Entity spawn();

    /** The same, with components, as in {@code spawn(AT.is(point), SIZE.is(3))}. */
    default Entity spawn(Component.Value<?>... components) {
        Entity entity = spawn();
        for (Component.Value<?> component : components) component.setOn(entity);
        return entity;
    }

    /** The entities this player spawned that have the component, oldest first. */
    List<Entity> owned(Component<?> component);

    /** Those of them that have the other components too. */
    List<Entity> owned(Component<?> component, Component<?>... others);

    @Override
    <T> Player set(Component<T> component, T value);
}
