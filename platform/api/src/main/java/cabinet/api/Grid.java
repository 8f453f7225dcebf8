package cabinet.api;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/** An immutable rectangle of cells from 0 to 65535. As a component, only its changed chunks are sent. */
public final class Grid {
    private final int width;
    private final char[] cells;

    private Grid(int width, char[] cells) {
        this.width = width;
        this.cells = cells;
    }

    /** Fills each cell from its x and y, row by row. */
    public static Grid of(int width, int height, IntBinaryOperator cellAt) {
        if (width < 1 || height < 1) {
            throw new IllegalArgumentException("a grid cannot be " + width + " by " + height);
        }
        char[] cells = new char[Math.multiplyExact(width, height)];
        for (int i = 0; i < cells.length; i++) cells[i] = cell(cellAt.applyAsInt(i % width, i / width));
        return new Grid(width, cells);
    }

    public int width() {
        return width;
    }

    public int height() {
        return cells.length / width;
    }

    public boolean contains(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < height();
    }

    public int get(int x, int y) {
        return cells[index(x, y)];
    }

    /** A copy with one cell changed. */
    public Grid with(int x, int y, int value) {
        char[] changed = cells.clone();
        changed[index(x, y)] = cell(value);
        return new Grid(width, changed);
    }

    private int index(int x, int y) {
        return Objects.checkIndex(y, height()) * width + Objects.checkIndex(x, width);
    }

    private static char cell(int value) {
        if (value < 0 || value > 65_535) throw new IllegalArgumentException("a cell holds 0 to 65535, not " + value);
        return (char) value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Grid grid && width == grid.width && Arrays.equals(cells, grid.cells);
    }

    @Override
    public int hashCode() {
        return 31 * width + Arrays.hashCode(cells);
    }

    @Override
    public String toString() {
        return "Grid[" + width + "x" + height() + "]";
    }
}
