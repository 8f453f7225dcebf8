package cabinet.api;

/** A system, as the sender of components. */
public interface Sender {
    /**
     * Sends these components whenever they change, whichever code changed them. A component has at most one sender;
     * one with none never leaves the host.
     */
    Delivery sends(Priority priority, Component<?>... components);
}
