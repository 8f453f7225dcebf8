package cabinet.api;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/**
 * The type and range of a value. From this one declaration come its bytes, the validation of input, the size check
 * at install and the schema that clients decode by. The factories here are all a game needs; {@link Shape} is what
 * they make.
 */
public sealed interface Codec<T> permits Shape {
    /** A whole number, sent in the fewest bytes that hold both ends. */
    static Codec<Integer> range(int min, int max) {
        return new Shape.Range(min, max);
    }

    /** A number with a fraction. Clients get it as a 32-bit float. */
    static Codec<Double> real(double min, double max) {
        return new Shape.Real(min, max);
    }

    static Codec<Boolean> bool() {
        return new Shape.Bool();
    }

    /** A string of up to this many bytes of UTF-8. */
    static Codec<String> text(int maxBytes) {
        return new Shape.Text(maxBytes);
    }

    /** A constant of the enum. Clients see its name in lower case. */
    static <E extends Enum<E>> Codec<E> choice(Class<E> type) {
        Arguments.require(
                Arguments.given(type, "the enum of a choice").isEnum(),
                type.getName() + " is not a Java enum; make it one, or map a range to it");
        List<E> values = List.of(type.getEnumConstants());
        return new Shape.Choice<>(
                values.stream()
                        .map(value -> value.name().toLowerCase(Locale.ROOT))
                        .toList(),
                values);
    }

    static <T> Codec<Optional<T>> optional(Codec<T> value) {
        return new Shape.Maybe<>(value);
    }

    static <T> Codec<List<T>> list(int maxSize, Codec<T> element) {
        return new Shape.Many<>(maxSize, element);
    }

    /** A reference to an entity. Input that names one that does not exist is ignored. */
    static Codec<Entity> entity() {
        return new Shape.Reference<>(Entity.class);
    }

    /** A reference to a player. Input that names one that does not exist is ignored. */
    static Codec<Player> player() {
        return new Shape.Reference<>(Player.class);
    }

    /** A grid with cells from 0 to {@code max}. It is a whole component, never part of another value. */
    static Codec<Grid> grid(int width, int height, int max) {
        return new Shape.Cells(width, height, max);
    }

    /** A record, with one codec for each of its fields, in order. */
    static <R extends Record> Codec<R> of(Class<R> type, Codec<?>... fields) {
        return RecordShapes.of(type, Arrays.asList(Arguments.given(fields, "a field's codec")));
    }

    /** A codec for a type of your own that is sent as this one. */
    default <U> Codec<U> map(Function<T, U> decode, Function<U, T> encode) {
        return new Shape.Mapped<>(this, decode, encode);
    }
}
