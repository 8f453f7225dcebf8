package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.World;

/** Everyone meets the same walls in the same order. Clearing one earns a life. */
final class Walls {
    static final int MAX_HIT_POINTS = 3;

    static final Component<Grid> WALL = Component.of("wall", Codec.grid(Board.COLUMNS, Board.ROWS, MAX_HIT_POINTS));

    /**
     * The wall as a tile shows it: six stacks of two bits each, leftmost lowest, that say how many thirds of those
     * three columns stand. It is this coarse so that it seldom changes, for it goes to everyone.
     */
    static final Component<Integer> SKYLINE = Component.of("skyline", Codec.range(0, 4095));

    private static final Component<Integer> LAYOUT = Component.of("layout", Codec.range(0, Layouts.COUNT - 1));
    private static final int STACK_COLUMNS = 3;

    private Walls() {}

    static void build(Player player, int layout) {
        player.set(LAYOUT, layout % Layouts.COUNT);
        change(player, Layouts.number(layout));
    }

    static void change(Player player, Grid wall) {
        player.set(WALL, wall).set(SKYLINE, skyline(wall));
    }

    /** For when the board's own ball is on the paddle. The extra balls go, so that none is walled in. */
    static void rebuildIfCleared(World world, Player player) {
        if (player.get(SKYLINE) != 0) return;
        Balls.removeExtras(player);
        Lives.gain(world, player);
        build(player, player.get(LAYOUT) + 1);
    }

    static void reinforce(Player player) {
        Grid wall = player.get(WALL);
        change(player, Grid.of(Board.COLUMNS, Board.ROWS, (x, y) -> reinforced(wall.get(x, y))));
    }

    private static int reinforced(int hitPoints) {
        return hitPoints == 0 ? 0 : Math.min(hitPoints + 1, MAX_HIT_POINTS);
    }

    private static int skyline(Grid wall) {
        int skyline = 0;
        for (int stack = 0; stack < Board.COLUMNS / STACK_COLUMNS; stack++) {
            int standing = 0;
            for (int x = stack * STACK_COLUMNS; x < (stack + 1) * STACK_COLUMNS; x++) {
                for (int y = 0; y < Board.ROWS; y++) standing += Math.min(wall.get(x, y), 1);
            }
            int thirds = (standing + Board.ROWS - 1) / Board.ROWS;
            skyline |= thirds << (2 * stack);
        }
        return skyline;
    }
}
