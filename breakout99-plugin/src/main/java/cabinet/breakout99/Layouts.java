package cabinet.breakout99;

import cabinet.api.Grid;
import java.util.List;
import java.util.stream.Stream;

/** The walls, drawn with each brick's hit points. Their gaps let a well-aimed ball in. */
final class Layouts {
    private static final List<Grid> ALL =
            Stream.of("""
                    22..22..22..22..22
                    11..11..11..11..11
                    22..22..22..22..22
                    11..11..11..11..11
                    22..22..22..22..22
                    33..33..33..33..33
                    """, """
                    .1111111..1111111.
                    .1.....1..1.....1.
                    .2.....2..2.....2.
                    .2.....2..2.....2.
                    .2.....2..2.....2.
                    .33...33..33...33.
                    """, """
                    111111111111111111
                    .1..1..1..1..1..1.
                    .1..1..1..1..1..1.
                    .2..2..2..2..2..2.
                    .2..2..2..2..2..2.
                    .3..3..3..3..3..3.
                    """, """
                    .111..11..11..111.
                    .111..22..22..111.
                    ..................
                    ..................
                    2..22...22...22..2
                    3..33...33...33..3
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
