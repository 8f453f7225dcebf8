/** Private rooms: a code, settings and teams, and one match after another. */
@NullMarked
package cabinet.server.rooms;

import org.jspecify.annotations.NullMarked;
