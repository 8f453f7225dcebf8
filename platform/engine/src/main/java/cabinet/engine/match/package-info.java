/** Joins a simulation to its viewers and its replay, for a caller that steps it. */
@NullMarked
package cabinet.engine.match;

import org.jspecify.annotations.NullMarked;
