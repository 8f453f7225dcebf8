package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Grid;
import cabinet.api.Player;
import cabinet.api.World;

/** Everyone meets the same walls in the same order. Clearing one earns a life. */
final class Walls {
    static final int MAX_HIT_POINTS = 3;

    /** A wall falls with this many bricks left. Hunting them down would take as long as all the others. */
    static final int CLEARED_AT = 12;

    static final Component<Grid> WALL = Component.of("wall", Codec.grid(Board.COLUMNS, Board.ROWS, MAX_HIT_POINTS));

    /**
     * The wall as a tile shows it: six stacks of up to three bars, two bits a stack, the leftmost lowest. It is this
     * coarse so that it seldom changes, for it goes to everyone.
     */
    static final Component<Integer> SKYLINE = Component.of("skyline", Codec.range(0, 4095));

    private static final Component<Integer> LAYOUT = Component.of("layout", Codec.range(0, Layouts.COUNT - 1));
    private static final int STACK_COLUMNS = 3;
    private static final int BRICKS_PER_BAR = 4;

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
        if (standing(player.get(WALL), 0, Board.COLUMNS) > CLEARED_AT) return;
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
            int standing = standing(wall, stack * STACK_COLUMNS, (stack + 1) * STACK_COLUMNS);
            int bars = Math.min((standing + BRICKS_PER_BAR - 1) / BRICKS_PER_BAR, 3);
            skyline |= bars << (2 * stack);
        }
        return skyline;
    }

    private static int standing(Grid wall, int fromColumn, int toColumn) {
        int bricks = 0;
        for (int x = fromColumn; x < toColumn; x++) {
            for (int y = 0; y < Board.ROWS; y++) bricks += Math.min(wall.get(x, y), 1);
        }
        return bricks;
    }
}
