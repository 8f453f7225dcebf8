package cabinet.engine.sim;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What the code that is running may do with the world.
 *
 * @param bot the player to whose sight reading is confined
 * @param random what stands in for the world's generator
 */
record Access(
        boolean mayWrite,
        @Nullable WorldPlayer bot,
        @Nullable RandomGenerator random) {
    static final Access GAME = new Access(true, null, null);
    /** For an audience's test or a position's getters: how often they run must not change the match. */
    static final Access READ_ALL = new Access(false, null, null);

    static Access ofBot(WorldPlayer player, RandomGenerator random) {
        return new Access(false, player, random);
    }
}
