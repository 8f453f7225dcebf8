package cabinet.engine.sim;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What the code that is running may do with the world.
 *
 * @param bot the player to whose sight reading is confined
 * @param random what stands in for the world's generator
 */
record WorldAccess(
        boolean mayWrite,
        @Nullable WorldPlayer bot,
        @Nullable RandomGenerator random) {
    static final WorldAccess GAME = new WorldAccess(true, null, null);
    /** For an audience's test or a position's getters: how often they run must not change the match. */
    static final WorldAccess READ_ALL = new WorldAccess(false, null, null);

    static WorldAccess ofBot(WorldPlayer player, RandomGenerator random) {
        return new WorldAccess(false, player, random);
    }
}
