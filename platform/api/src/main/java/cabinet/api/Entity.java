package cabinet.api;

/** A thing in the world. */
public interface Entity extends Holder {
    /** Names the entity on clients. IDs rise in order of creation and are never reused within a match. */
    int id();

    /** The world that the entity is in, for a ranking or an audience, which are given only players and entities. */
    World world();

    /** The player who spawned this entity, or the player that it is. Fails for one spawned by the world. */
    Player owner();

    boolean isOwnedBy(Player player);

    /** False once despawned or, for a player, gone. The last components stay readable. */
    boolean exists();

    /** Takes the entity out of the world. A player cannot be despawned. */
    void despawn();

    @Override
    <T> Entity set(Component<T> component, T value);
}
