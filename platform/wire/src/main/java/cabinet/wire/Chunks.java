package cabinet.wire;

import cabinet.api.Shape;

/** How a grid's cells, read row by row, are cut into records. The size is in cells. */
public record Chunks(int cells, int size, int cellBytes) {
    private static final int MIN_SIZE = 16;

    /** A chunk's index is one byte. */
    private static final int MAX_COUNT = 256;

    public static Chunks of(Shape.Cells grid) {
        int cells = grid.width() * grid.height();
        return new Chunks(cells, Math.max(MIN_SIZE, (cells + MAX_COUNT - 1) / MAX_COUNT), Width.upTo(grid.max()).bytes);
    }

    public int count() {
        return (cells + size - 1) / size;
    }

    /** Where a chunk begins among the whole grid's bytes. */
    public int start(int index) {
        return index * size * cellBytes;
    }

    /** In bytes. */
    public int length(int index) {
        return Math.min(size, cells - index * size) * cellBytes;
    }

    /** One cell, from the whole grid's bytes. */
    public int cell(byte[] bytes, int index) {
        int last = Byte.toUnsignedInt(bytes[(index + 1) * cellBytes - 1]);
        return cellBytes == 1 ? last : Byte.toUnsignedInt(bytes[index * cellBytes]) << Byte.SIZE | last;
    }
}
