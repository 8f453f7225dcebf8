package cabinet.wire;

import cabinet.api.Shape;

/** How a grid's cells, read row by row, are cut into records. */
public record Chunks(int cells, int size) {
    private static final int MIN_SIZE = 16;

    /** A chunk's index is one byte. */
    private static final int MAX_COUNT = 256;

    public static Chunks of(Shape.Cells grid) {
        int cells = grid.width() * grid.height();
        return new Chunks(cells, Math.max(MIN_SIZE, (cells + MAX_COUNT - 1) / MAX_COUNT));
    }

    public int count() {
        return (cells + size - 1) / size;
    }

    public int start(int index) {
        return index * size;
    }

    public int length(int index) {
        return Math.min(size, cells - start(index));
    }
}
