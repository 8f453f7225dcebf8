/** How people find a seat: quick play, private rooms, spectating, rejoining and the live tables. */
@NullMarked
package cabinet.server.lobby;

import org.jspecify.annotations.NullMarked;
