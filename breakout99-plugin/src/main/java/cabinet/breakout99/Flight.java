package cabinet.breakout99;

import static cabinet.breakout99.Path.units;

import cabinet.api.Grid;

/** One ball's way through one tick. The view's {@code physics.js} is its twin; shared vectors keep them equal. */
final class Flight {
    /**
     * What waits at the bottom of a board.
     *
     * @param speed how fast a ball leaves the paddle, in pixels a second
     * @param shielded whether the floor bounces balls
     */
    record Defence(int paddleX, int paddleWidth, int speed, boolean shielded) {}

    private static final int RADIUS = units(Board.BALL_RADIUS);
    private static final int RIGHT = units(Board.WIDTH) - RADIUS;
    private static final int FLOOR = units(Board.HEIGHT) - RADIUS;
    private static final int ON_PADDLE = units(Board.PADDLE_TOP) - RADIUS;
    private static final int PAST_PADDLE = units(Board.PADDLE_TOP + Board.PADDLE_HEIGHT);
    private static final int NO_BRICK = -1;

    private final int tick;
    private Path path;
    private Grid wall;
    private int x;
    private int y;
    private int dx;
    private int dy;
    private int hits;
    private boolean bounced;
    private boolean returned;
    private boolean dropped;

    /** Flies the ball from where it was after the tick before. */
    Flight(Path from, Grid wall, Defence defence, int tick) {
        this.tick = tick;
        this.path = from;
        this.wall = wall;
        x = from.xAt(tick - 1);
        y = from.yAt(tick - 1);
        dx = from.dx();
        dy = from.dy();
        for (int i = 0; i < Path.STEPS_PER_TICK && !dropped; i++) step(defence);
        if (bounced) path = new Path(x, y, dx, dy, tick);
    }

    /** True on most ticks: the ball waits, or nothing is within its reach, so there is no flight to work out. */
    static boolean isUneventful(Path path, Grid wall, int tick) {
        if (tick <= path.tick()) return true;
        int left = Math.min(path.xAt(tick - 1), path.xAt(tick));
        int right = Math.max(path.xAt(tick - 1), path.xAt(tick));
        int top = Math.min(path.yAt(tick - 1), path.yAt(tick));
        int bottom = Math.max(path.yAt(tick - 1), path.yAt(tick));
        return left >= RADIUS
                && right <= RIGHT
                && top >= RADIUS
                && bottom < ON_PADDLE
                && brickTouched(wall, left, top, right, bottom) == NO_BRICK;
    }

    Path path() {
        return path;
    }

    Grid wall() {
        return wall;
    }

    int hits() {
        return hits;
    }

    /** Whether the paddle sent the ball back. */
    boolean returned() {
        return returned;
    }

    boolean dropped() {
        return dropped;
    }

    /** Across, then up or down. A move that is blocked turns the ball round instead, so it is never inside anything. */
    private void step(Defence defence) {
        if (x + dx < RADIUS || x + dx > RIGHT || strikes(x + dx, y)) {
            dx = -dx;
            bounced = true;
        } else {
            x += dx;
        }
        if (y + dy < RADIUS || (y + dy > FLOOR && defence.shielded()) || strikes(x, y + dy)) {
            dy = -dy;
            bounced = true;
        } else {
            y += dy;
        }
        if (dy > 0 && y >= ON_PADDLE && y <= PAST_PADDLE) meetPaddle(defence);
        dropped = y > FLOOR;
    }

    /** The further from the paddle's middle, the more the ball goes to that side. */
    private void meetPaddle(Defence defence) {
        int reach = units(defence.paddleWidth()) / 2 + RADIUS;
        int offset = x - units(defence.paddleX());
        if (Math.abs(offset) > reach) return;
        Path away = Path.rising(x, y, defence.speed(), offset * Path.MAX_SLANT / reach, tick);
        dx = away.dx();
        dy = away.dy();
        bounced = true;
        returned = true;
    }

    /** Takes a hit point from the brick that a ball there would touch, if any. */
    private boolean strikes(int atX, int atY) {
        int brick = brickTouched(wall, atX, atY, atX, atY);
        if (brick == NO_BRICK) return false;
        int column = brick % Board.COLUMNS;
        int row = brick / Board.COLUMNS;
        wall = wall.with(column, row, wall.get(column, row) - 1);
        hits++;
        return true;
    }

    /** The first brick, row by row, that a ball touches with its centre anywhere in the box. */
    private static int brickTouched(Grid wall, int left, int top, int right, int bottom) {
        int lastRow = Math.min(row(bottom + RADIUS - 1), Board.ROWS - 1);
        int lastColumn = Math.min(column(right + RADIUS - 1), Board.COLUMNS - 1);
        for (int row = Math.max(row(top - RADIUS), 0); row <= lastRow; row++) {
            for (int column = Math.max(column(left - RADIUS), 0); column <= lastColumn; column++) {
                if (wall.get(column, row) > 0) return row * Board.COLUMNS + column;
            }
        }
        return NO_BRICK;
    }

    private static int column(int x) {
        return Math.floorDiv(x - units(Board.WALL_LEFT), units(Board.BRICK_WIDTH));
    }

    private static int row(int y) {
        return Math.floorDiv(y - units(Board.WALL_TOP), units(Board.BRICK_HEIGHT));
    }
}
