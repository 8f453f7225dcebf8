/** A match as a function of its seed and its input: world, roster, bots, timers and chance. It knows no viewer. */
@NullMarked
package cabinet.engine.sim;

import org.jspecify.annotations.NullMarked;
