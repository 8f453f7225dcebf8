package cabinet.api;

/** A kind of state that entities carry. Make each one once, as a constant. */
public record Component<T>(String name, Codec<T> codec) {
    public Component {
        Arguments.nameAndCodec("component", name, codec);
    }

    public static <T> Component<T> of(String name, Codec<T> codec) {
        return new Component<>(name, codec);
    }
}
