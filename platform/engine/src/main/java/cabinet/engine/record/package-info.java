/** Writes a match down for its replay. */
@NullMarked
package cabinet.engine.record;

import org.jspecify.annotations.NullMarked;
