package cabinet.api;

/** A kind of state that entities carry. Make each one once, as a constant. */
public record Component<T>(String name, Codec<T> codec) {
    public Component {
        Arguments.nameAndCodec("component", name, codec);
    }

    public static <T> Component<T> of(String name, Codec<T> codec) {
        return new Component<>(name, codec);
    }

    /** This component with a value, for {@link World#spawn(Component.Value...)}. */
    public Value<T> is(T value) {
        return new Value<>(this, value);
    }

    /** A component and its value. */
    public record Value<T>(Component<T> component, T value) {
        void setOn(Holder holder) {
            holder.set(component, value);
        }
    }
}
