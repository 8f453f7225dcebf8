package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Makes valid values from a codec alone, for players who know nothing of the game. */
public final class RandomValues {
    private static final int LONGEST_LIST = 4;
    private static final String TEXT = "hello";

    private final RandomGenerator random;
    private final Function<Class<?>, List<Integer>> ids;

    /** @param ids those that a reference to this type of entity may name; not empty */
    public RandomValues(RandomGenerator random, Function<Class<?>, List<Integer>> ids) {
        this.random = random;
        this.ids = ids;
    }

    /** A value of a {@linkplain CodecJson plain} codec. */
    public Object of(Codec<?> codec) {
        if (codec instanceof Shape.Range range) return (int) random.nextLong(range.min(), range.max() + 1L);
        if (codec instanceof Shape.Real real) return real.min() + random.nextDouble() * (real.max() - real.min());
        if (codec instanceof Shape.Bool) return random.nextBoolean();
        if (codec instanceof Shape.Choice<?> choice) return oneOf(choice.values());
        if (codec instanceof Shape.Text text) return TEXT.substring(0, Math.min(text.maxBytes(), TEXT.length()));
        if (codec instanceof Shape.Reference<?> reference) return oneOf(ids.apply(reference.type()));
        if (codec instanceof Shape.Maybe<?> maybe) {
            return random.nextBoolean() ? Optional.of(of(maybe.value())) : Optional.empty();
        }
        if (codec instanceof Shape.Many<?> many) {
            int size = random.nextInt(Math.min(many.maxSize(), LONGEST_LIST) + 1);
            return Stream.generate(() -> of(many.element())).limit(size).toList();
        }
        Shape.Struct<?> struct = (Shape.Struct<?>) codec;
        return struct.build()
                .apply(struct.fields().stream().map(field -> of(field.codec())).toArray());
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
