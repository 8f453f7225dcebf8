package cabinet.wire;

import cabinet.api.Codec;
import cabinet.api.Shape;

/** The most bytes a value can take, worked out from its codec alone. */
public final class Sizes {
    private static final int MAX_NESTING = 16;
    private static final int VARINT_BYTES = 5;

    /** Far above any packet; sizes stop here so that nested lists cannot overflow. */
    private static final long TOO_MANY_BITS = 1L << 30;

    private Sizes() {}

    /** An upper bound. Throws for a codec that cannot be sent at all. */
    public static int maxBytes(Codec<?> codec) {
        return (int) bytes(maxBits(codec, 0));
    }

    /** Whether a value may be more than a packet holds. A grid is not counted, since it has chunks of its own. */
    public static boolean isLarge(Codec<?> codec) {
        return !(codec instanceof Shape.Cells) && maxBytes(codec) > Messages.MAX_VALUE_BYTES;
    }

    private static long maxBits(Codec<?> codec, int depth) {
        if (depth > MAX_NESTING) throw new IllegalArgumentException("codecs nest more than " + MAX_NESTING + " deep");
        if (codec instanceof Shape.Bool) return 1;
        if (codec instanceof Shape.Mapped<?, ?> mapped) return maxBits(mapped.sentAs(), depth + 1);
        return Byte.SIZE * bytes(Math.min(TOO_MANY_BITS, alignedBits(codec, depth + 1)));
    }

    private static long alignedBits(Codec<?> codec, int depth) {
        if (codec instanceof Shape.Range range) return 8L * Width.of(range).bytes;
        if (codec instanceof Shape.Real) return Float.SIZE;
        if (codec instanceof Shape.Choice<?>) return Byte.SIZE;
        if (codec instanceof Shape.Text text) return Short.SIZE + 8L * text.maxBytes();
        if (codec instanceof Shape.Reference<?>) return 8L * VARINT_BYTES;
        if (codec instanceof Shape.Maybe<?> maybe) return 1 + maxBits(maybe.value(), depth);
        if (codec instanceof Shape.Many<?> many) {
            long element = maxBits(many.element(), depth);
            if (element == 0) throw new IllegalArgumentException("a list's elements cannot be empty records");
            return 8L * Width.upTo(many.maxSize()).bytes + many.maxSize() * element;
        }
        if (codec instanceof Shape.Struct<?> struct) {
            long bits = 0;
            for (Shape.Field<?> field : struct.fields()) {
                long size = maxBits(field.codec(), depth);
                bits = (size == 1 ? bits : Byte.SIZE * bytes(bits)) + size;
            }
            return bits;
        }
        throw new IllegalArgumentException("a grid must be a whole component, not part of another value");
    }

    private static long bytes(long bits) {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }
}
