package cabinet.script.mirror;

import cabinet.api.Codec;
import cabinet.api.Grid;
import cabinet.api.Shape;
import cabinet.wire.MalformedException;
import java.nio.DoubleBuffer;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a realm's numbers as it would a packet: any that is out of place throws {@link MalformedException}. */
final class NumberReader {
    private static final int WHOLE_GRID = -1;

    private final DoubleBuffer numbers;

    NumberReader(DoubleBuffer numbers) {
        this.numbers = numbers;
    }

    int whole() {
        return whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    int whole(int min, int max) {
        double number = real(min, max);
        if (number != (int) number) throw new MalformedException("a number is not whole");
        return (int) number;
    }

    double real(double min, double max) {
        if (!numbers.hasRemaining()) throw new MalformedException("the numbers end too soon");
        double number = numbers.get();
        if (number >= min && number <= max) return number;
        throw new MalformedException("a number is outside its range");
    }

    /** The codec is one of {@link MirrorCodecs}. A reference stays an ID, since its entity may be gone. */
    Object value(Codec<?> codec) {
        if (codec instanceof Shape.Range range) return whole(range.min(), range.max());
        if (codec instanceof Shape.Struct<?> record) {
            Object[] fields = new Object[record.fields().size()];
            for (int i = 0; i < fields.length; i++)
                fields[i] = value(record.fields().get(i).codec());
            return List.of(fields);
        }
        if (codec instanceof Shape.Real real) return real(real.min(), real.max());
        if (codec instanceof Shape.Bool) return whole(0, 1) == 1;
        if (codec instanceof Shape.Choice<?> choice)
            return choice.values().get(whole(0, choice.values().size() - 1));
        if (codec instanceof Shape.Reference<?>) return whole(1, Integer.MAX_VALUE);
        if (codec instanceof Shape.Maybe<?> maybe)
            return whole(0, 1) == 1 ? Optional.of(value(maybe.value())) : Optional.empty();
        if (codec instanceof Shape.Many<?> many) {
            Object[] elements = new Object[whole(0, Math.min(many.maxSize(), numbers.remaining()))];
            for (int i = 0; i < elements.length; i++) elements[i] = value(many.element());
            return List.of(elements);
        }
        if (codec instanceof Shape.Text text) return text(text.maxBytes());
        return grid((Shape.Cells) codec, null);
    }

    String text(int maxLength) {
        char[] characters = new char[whole(0, maxLength)];
        for (int i = 0; i < characters.length; i++) characters[i] = (char) whole(0, Character.MAX_VALUE);
        return new String(characters);
    }

    /** It comes whole, or as the cells in which it differs from the one before. */
    Grid grid(Shape.Cells shape, @Nullable Grid before) {
        int changes = whole(WHOLE_GRID, before == null ? WHOLE_GRID : Integer.MAX_VALUE);
        if (before == null || changes == WHOLE_GRID)
            return Grid.of(shape.width(), shape.height(), (x, y) -> whole(0, shape.max()));
        Grid grid = before;
        for (int i = 0; i < changes; i++) {
            int index = whole(0, shape.width() * shape.height() - 1);
            grid = grid.with(index % shape.width(), index / shape.width(), whole(0, shape.max()));
        }
        return grid;
    }
}
