/** Crazy Eights, a turn-based game with hidden hands. Start at {@link cabinet.eights.Eights}. */
@NullMarked
package cabinet.eights;

import org.jspecify.annotations.NullMarked;
