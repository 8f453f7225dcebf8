package cabinet.engine.sim;

import java.util.List;

/**
 * Everything from outside that a tick depends on. The changes apply first, then the actions, and then the game plays.
 *
 * @param actions good only until the tick is over
 * @param advances false for changes that must apply though no time passes, as in a paused match
 */
public record TickInput(List<Change> changes, PlayerActions actions, boolean advances) {
    public static TickInput atOnce(List<Change> changes) {
        return new TickInput(changes, new PlayerActions(), false);
    }
}
