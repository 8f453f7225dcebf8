package cabinet.api;

/** Something that a person keeps from match to match, such as coins. The codec has no grid and no reference to an entity. */
public record Saved<T>(String name, Codec<T> codec, T initial) {
    public Saved {
        Arguments.nameAndCodec("saved field", name, codec);
        Arguments.given(initial, "the initial value of the saved field \"" + name + "\"");
    }

    public static <T> Saved<T> of(String name, Codec<T> codec, T initial) {
        return new Saved<>(name, codec, initial);
    }
}
