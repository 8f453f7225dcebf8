package cabinet.engine.sim;

import java.util.List;

/**
 * Everything from outside that a tick depends on. The changes apply first, then the moves, and then the game plays.
 *
 * @param moves good only until the tick is over; {@link #copy} keeps them
 * @param advances false for changes that must apply though no time passes, as in a paused match
 */
public record TickInput(List<Change> changes, Moves moves, boolean advances) {
    public static TickInput atOnce(List<Change> changes) {
        return new TickInput(changes, new Moves(), false);
    }

    public TickInput copy() {
        return new TickInput(changes, moves.copy(), advances);
    }
}
