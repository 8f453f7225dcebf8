package cabinet.api;

/** Plays as a person would: it sees what a player is sent, and acts only through input and commands. */
@FunctionalInterface
public interface Bot {
    /** Runs before each tick. The world is read-only here, and has nothing that is hidden from {@code me}. */
    void play(World world, Player me, Controls controls);

    /** A bot's hands. */
    interface Controls {
        <T> void hold(Input<T> input, T value);

        <T> void send(Command<T> command, T value);
    }
}
