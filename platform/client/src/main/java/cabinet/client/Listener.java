package cabinet.client;

/** A program that plays. All listeners of a client run on its one thread, and must not block it. */
@FunctionalInterface
public interface Listener {
    /** Runs after each packet is applied and before it is answered: read the replica, set the controls. */
    void onTick(Session session);

    /** Runs once for each event, in order. */
    default void onEvent(Happening event) {}
}
