/** The plain values that the engine's packages share with each other and with their callers. */
@NullMarked
package cabinet.engine;

import org.jspecify.annotations.NullMarked;
