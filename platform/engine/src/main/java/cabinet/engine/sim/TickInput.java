package cabinet.engine.sim;

import java.util.List;

/**
 * Everything from outside that a tick depends on. The changes apply first, then the moves, and then the game plays.
 *
 * @param moves as {@link Moves} wrote them
 * @param advances false for changes that must apply though no time passes, as in a paused match
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record TickInput(List<Change> changes, byte[] moves, boolean advances) {
    public static TickInput atOnce(List<Change> changes) {
        return new TickInput(changes, new byte[0], false);
    }
}
