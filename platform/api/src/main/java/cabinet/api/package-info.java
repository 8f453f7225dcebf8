/**
 * What a modder imports. Start at {@link cabinet.api.GameType}.
 *
 * <p>Every callback of a match runs on that match's one thread, so game code needs no locks.
 */
@NullMarked
package cabinet.api;

import org.jspecify.annotations.NullMarked;
