package cabinet.breakout99;

import cabinet.api.Codec;
import cabinet.api.Component;
import cabinet.api.Input;
import cabinet.api.Player;
import cabinet.api.World;

/** A player says where the paddle should be, and it goes there as fast as a paddle can. */
final class Paddles {
    private static final Codec<Integer> ACROSS = Codec.range(0, Board.WIDTH);

    static final Input<Integer> STEER = Input.of("steer", ACROSS, Board.WIDTH / 2);

    /** The paddle's middle. */
    static final Component<Integer> PADDLE = Component.of("paddle", ACROSS);

    static final int MAX_PIXELS_PER_TICK = 96;

    /** However wide it is, a paddle's middle stops this far from the side, where the narrowest one touches it. */
    static final int MARGIN = 60;

    private Paddles() {}

    static void move(World world) {
        for (Player player : world.players()) {
            if (!Standings.isIn(player)) continue;
            int from = player.get(PADDLE);
            int to = step(from, player.input(STEER));
            if (to != from) player.set(PADDLE, to);
        }
    }

    static int step(int from, int wanted) {
        int goal = Math.min(Math.max(wanted, MARGIN), Board.WIDTH - MARGIN);
        return Math.min(Math.max(goal, from - MAX_PIXELS_PER_TICK), from + MAX_PIXELS_PER_TICK);
    }
}
