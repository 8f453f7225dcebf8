package cabinet.breakout99;

/** Where things are, in pixels from the top left corner. */
final class Board {
    static final int WIDTH = 1280;
    static final int HEIGHT = 960;

    static final int COLUMNS = 18;
    static final int ROWS = 6;
    static final int BRICK_WIDTH = 64;
    static final int BRICK_HEIGHT = 40;

    /** The wall leaves a lane on each side and room above, where long combos are made. */
    static final int WALL_LEFT = 64;

    static final int WALL_TOP = 96;

    static final int PADDLE_TOP = 888;
    static final int PADDLE_HEIGHT = 24;

    /** A ball collides as a square of twice this side. */
    static final int BALL_RADIUS = 12;

    private Board() {}
}
