/** Which players see which entities, kept up to date as the world changes. It knows no viewer. */
@NullMarked
package cabinet.engine.interest;

import org.jspecify.annotations.NullMarked;
