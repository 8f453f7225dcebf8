package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Bytes to values. Bytes outside their codec throw {@link MalformedException}. Grids go by {@link Chunks}. */
public final class Decoder {
    /** Leaves references as their IDs, for a client. */
    public static final Entities IDS = (type, id) -> id;

    /** Finds what a reference names, or throws. */
    @FunctionalInterface
    public interface Entities {
        Object find(Class<?> type, int id);
    }

    private Decoder() {}

    @SuppressWarnings("unchecked") // Each shape yields its own type.
    public static <T> T read(Codec<T> codec, WireReader in, Entities entities) {
        Object value = readPart(codec, in, entities);
        in.endValue();
        return (T) value;
    }

    /** Checks and passes over one value, without running any of a game's code. */
    public static void skip(Codec<?> codec, WireReader in) {
        skipPart(codec, in);
        in.endValue();
    }

    private static Object readPart(Codec<?> codec, WireReader in, Entities entities) {
        if (codec instanceof Shape.Range range) return number(range, in);
        if (codec instanceof Shape.Struct<?> struct) {
            Object[] values = new Object[struct.fields().size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = readPart(struct.fields().get(i).codec(), in, entities);
            }
            return struct.build().apply(values);
        }
        if (codec instanceof Shape.Real real) {
            float number = Float.intBitsToFloat(in.i32());
            if (!Encoder.holds(real, number)) throw new MalformedException("a number is outside its range");
            return Math.max(real.min(), Math.min(real.max(), number));
        }
        if (codec instanceof Shape.Bool) return in.bool();
        if (codec instanceof Shape.Choice<?> choice) return pick(choice.values(), in.u8());
        if (codec instanceof Shape.Text text) return in.string(text.maxBytes());
        if (codec instanceof Shape.Reference<?> reference) return entities.find(reference.type(), in.varint());
        if (codec instanceof Shape.Maybe<?> maybe) {
            return in.bool() ? Optional.of(readPart(maybe.value(), in, entities)) : Optional.empty();
        }
        if (codec instanceof Shape.Many<?> many) {
            List<Object> list = new ArrayList<>();
            for (int left = size(many, in); left > 0; left--) list.add(readPart(many.element(), in, entities));
            return List.copyOf(list);
        }
        if (codec instanceof Shape.Mapped<?, ?> mapped) return readMapped(mapped, in, entities);
        throw new MalformedException("a grid is not a single value");
    }

    @SuppressWarnings("unchecked") // As above.
    private static <W> Object readMapped(Shape.Mapped<W, ?> mapped, WireReader in, Entities entities) {
        return mapped.decode().apply((W) readPart(mapped.sentAs(), in, entities));
    }

    private static void skipPart(Codec<?> codec, WireReader in) {
        if (codec instanceof Shape.Range range) {
            number(range, in);
        } else if (codec instanceof Shape.Struct<?> struct) {
            for (int i = 0; i < struct.fields().size(); i++)
                skipPart(struct.fields().get(i).codec(), in);
        } else if (codec instanceof Shape.Maybe<?> maybe) {
            if (in.bool()) skipPart(maybe.value(), in);
        } else if (codec instanceof Shape.Many<?> many) {
            for (int left = size(many, in); left > 0; left--) skipPart(many.element(), in);
        } else if (codec instanceof Shape.Mapped<?, ?> mapped) {
            skipPart(mapped.sentAs(), in);
        } else {
            readPart(codec, in, IDS);
        }
    }

    /** The entry that an index on the wire names. */
    public static <T> T pick(List<T> entries, int index) {
        if (index >= entries.size()) throw new MalformedException("an index is past the end of its list");
        return entries.get(index);
    }

    private static int number(Shape.Range range, WireReader in) {
        int number = Width.of(range).read(in);
        if (number < range.min() || number > range.max()) throw new MalformedException("a number is outside its range");
        return number;
    }

    private static int size(Shape.Many<?> many, WireReader in) {
        int size = Width.upTo(many.maxSize()).read(in);
        if (size > many.maxSize()) throw new MalformedException("a list is too long");
        return size;
    }
}
