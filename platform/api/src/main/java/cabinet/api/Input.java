package cabinet.api;

/** Something a player holds, such as a direction. Only its latest value counts. */
public record Input<T>(String name, Codec<T> codec, T initial) {
    public static <T> Input<T> of(String name, Codec<T> codec, T initial) {
        return new Input<>(name, codec, initial);
    }
}
