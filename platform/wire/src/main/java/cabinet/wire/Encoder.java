package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Entity;
import cabinet.api.Grid;
import cabinet.api.Shape;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Values to bytes. One outside its codec throws {@link BadValueException}. */
public final class Encoder {
    private Encoder() {}

    /** Writes one whole value; the name is for the error. */
    public static void write(String name, Codec<?> codec, @Nullable Object value, WireWriter out) {
        writeField(name, codec, value, out, false);
        out.endValue();
    }

    /** The same with 64 bits for each real, for a fingerprint. No decoder reads it. */
    public static void writeUnrounded(String name, Codec<?> codec, @Nullable Object value, WireWriter out) {
        writeField(name, codec, value, out, true);
        out.endValue();
    }

    private static void writeField(
            String name, Codec<?> codec, @Nullable Object value, WireWriter out, boolean unrounded) {
        try {
            writePart(codec, value, out, unrounded);
        } catch (BadValueException e) {
            throw e.within(name);
        }
    }

    private static void writePart(Codec<?> codec, @Nullable Object value, WireWriter out, boolean unrounded) {
        if (value == null) throw bad("a value is missing");
        if (codec instanceof Shape.Range range) {
            int number = as(Integer.class, "a whole number", value);
            if (number < range.min() || number > range.max()) throw outside(value, range.min(), range.max());
            Width.of(range).write(number, out);
        } else if (codec instanceof Shape.Struct<?> struct) {
            writeStruct(struct, value, out, unrounded);
        } else if (codec instanceof Shape.Real real) {
            Number number = as(Number.class, "a number", value);
            if (!holds(real, number.floatValue())) throw outside(value, real.min(), real.max());
            if (unrounded) out.i64(Double.doubleToLongBits(number.doubleValue()));
            else out.i32(Float.floatToIntBits(number.floatValue()));
        } else if (codec instanceof Shape.Bool) {
            out.bool(as(Boolean.class, "true or false", value));
        } else if (codec instanceof Shape.Choice<?> choice) {
            int index = choice.values().indexOf(value);
            if (index < 0) throw bad(value + " is not one of " + String.join(", ", choice.names()));
            out.u8(index);
        } else if (codec instanceof Shape.Maybe<?> maybe) {
            Optional<?> optional = as(Optional.class, "an optional", value);
            out.bool(optional.isPresent());
            if (optional.isPresent()) writePart(maybe.value(), optional.get(), out, unrounded);
        } else if (codec instanceof Shape.Reference<?>) {
            out.varint(value instanceof Entity entity ? entity.id() : as(Integer.class, "an entity", value));
        } else if (codec instanceof Shape.Many<?> many) {
            List<?> list = as(List.class, "a list", value);
            if (list.size() > many.maxSize()) throw bad(list.size() + " elements are more than " + many.maxSize());
            Width.upTo(many.maxSize()).write(list.size(), out);
            for (Object element : list) writePart(many.element(), element, out, unrounded);
        } else if (codec instanceof Shape.Text text) {
            int start = out.length() + Short.BYTES;
            int count = out.string(as(String.class, "text", value)).length() - start;
            if (count > text.maxBytes()) throw bad(count + " bytes of text are more than " + text.maxBytes());
        } else if (codec instanceof Shape.Cells cells) {
            writeGrid(cells, as(Grid.class, "a grid", value), out);
        } else {
            writeMapped((Shape.Mapped<?, ?>) codec, value, out, unrounded);
        }
    }

    @SuppressWarnings("unchecked") // A component's type parameter ties its values to its codec.
    private static <T> void writeStruct(Shape.Struct<T> struct, Object value, WireWriter out, boolean unrounded) {
        List<Shape.Field<T>> fields = struct.fields();
        for (int i = 0; i < fields.size(); i++) {
            Shape.Field<T> field = fields.get(i);
            writeField(field.name(), field.codec(), field.getter().apply((T) value), out, unrounded);
        }
    }

    @SuppressWarnings("unchecked") // As above.
    private static <T> void writeMapped(Shape.Mapped<?, T> mapped, Object value, WireWriter out, boolean unrounded) {
        writePart(mapped.sentAs(), mapped.encode().apply((T) value), out, unrounded);
    }

    private static void writeGrid(Shape.Cells cells, Grid grid, WireWriter out) {
        if (grid.width() != cells.width() || grid.height() != cells.height()) {
            throw bad(grid + " is not " + cells.width() + " by " + cells.height());
        }
        Width width = Width.upTo(cells.max());
        for (int y = 0; y < cells.height(); y++) {
            for (int x = 0; x < cells.width(); x++) {
                int cell = grid.get(x, y);
                if (cell > cells.max()) throw outside(cell, 0, cells.max());
                width.write(cell, out);
            }
        }
    }

    /** Compares in 32 bits, so that a bound such as 0.1 still holds itself after the trip. */
    static boolean holds(Shape.Real real, float number) {
        return number >= (float) real.min() && number <= (float) real.max();
    }

    private static <T> T as(Class<T> type, String expected, Object value) {
        if (!type.isInstance(value)) throw bad(value + " is not " + expected);
        return type.cast(value);
    }

    private static BadValueException outside(Object value, Number min, Number max) {
        return bad(value + " is outside " + min + " to " + max);
    }

    private static BadValueException bad(String fault) {
        return new BadValueException("", fault);
    }
}
