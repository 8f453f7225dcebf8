package cabinet.api;

/** Something a player holds, such as a direction. Only its latest value counts. */
public record Input<T>(String name, Codec<T> codec, T initial) {
    public Input {
        Arguments.nameAndCodec("input", name, codec);
        Arguments.given(initial, "the initial value of the input \"" + name + "\"");
    }

    public static <T> Input<T> of(String name, Codec<T> codec, T initial) {
        return new Input<>(name, codec, initial);
    }
}
