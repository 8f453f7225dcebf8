package cabinet.api;

import java.util.function.UnaryOperator;

/** What carries components: an entity, or the world itself for state that belongs to the whole match. */
public interface Holder {
    boolean has(Component<?> component);

    /** The component's value, which must be there. */
    <T> T get(Component<T> component);

    /**
     * Adds or replaces the value. Prefer immutable ones: a value that can be changed in place, such as an {@code
     * ArrayList}, is sent when it changes too, but must be looked at in every tick.
     */
    <T> Holder set(Component<T> component, T value);

    /** Replaces the value with one made from it. */
    default <T> Holder update(Component<T> component, UnaryOperator<T> change) {
        return set(component, change.apply(get(component)));
    }

    Holder remove(Component<?> component);

    /** Tells the event's audience, once and in order, that this happened here. */
    <T> void emit(Event<T> event, T value);
}
