package cabinet.api;

/** Something that happened, told to clients reliably. State that lasts belongs in a {@link Component}. */
public record Event<T>(String name, Codec<T> codec) {
    public Event {
        Arguments.nameAndCodec("event", name, codec);
    }

    public static <T> Event<T> of(String name, Codec<T> codec) {
        return new Event<>(name, codec);
    }
}
