/** Breakout 99: a board each, last one standing wins. Start at {@link cabinet.breakout99.Breakout99}. */
@NullMarked
package cabinet.breakout99;

import org.jspecify.annotations.NullMarked;
