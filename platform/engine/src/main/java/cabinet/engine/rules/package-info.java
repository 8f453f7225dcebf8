/** What a game type declared, checked. */
@NullMarked
package cabinet.engine.rules;

import org.jspecify.annotations.NullMarked;
