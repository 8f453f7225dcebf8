/** How good each player is at each game type, and how a result moves that. */
@NullMarked
package cabinet.server.ratings;

import org.jspecify.annotations.NullMarked;
