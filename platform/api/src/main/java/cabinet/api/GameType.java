package cabinet.api;

import org.pf4j.ExtensionPoint;

/** A kind of game. Annotate the implementing class with {@link org.pf4j.Extension}. */
@FunctionalInterface
public interface GameType extends ExtensionPoint {
    /**
     * Declares the game. This runs when the plugin is loaded and again for every match, and must declare the same
     * each time. Matches run side by side, so keep their state in the {@link World} and never in a field.
     */
    void define(Rules rules);
}
