package cabinet.breakout99;

import cabinet.api.Grid;
import java.util.List;
import java.util.stream.Stream;

/** The walls, drawn with each brick's hit points. Their gaps let a well-aimed ball in. */
final class Layouts {
    private static final List<Grid> ALL =
            Stream.of("""
                    322222222222222223
                    111111111111111111
                    11..............11
                    11..............11
                    ..1111......1111..
                    ..1111......1111..
                    """, """
                    ..33....33....33..
                    .1111..1111..1111.
                    111111111111111111
                    1................1
                    1................1
                    111...111111...111
                    """, """
                    222111133331111222
                    111111111111111111
                    11......11......11
                    11......11......11
                    11......11......11
                    1111...1111...1111
                    """, """
                    211112333333211112
                    111111111111111111
                    ..................
                    ..................
                    11....111111....11
                    11....112211....11
                    """).map(Layouts::parse).toList();

    static final int COUNT = ALL.size();

    private Layouts() {}

    /** After the last comes the first again. */
    static Grid number(int number) {
        return ALL.get(number % COUNT);
    }

    private static Grid parse(String drawing) {
        List<String> rows = drawing.replace('.', '0').lines().toList();
        return Grid.of(Board.COLUMNS, Board.ROWS, (x, y) -> rows.get(y).charAt(x) - '0');
    }
}
