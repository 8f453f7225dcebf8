/** Who gets a seat in which match: quick play, opening and starting matches, and the tables of the lobby. */
@NullMarked
package cabinet.server.matchmaking;

import org.jspecify.annotations.NullMarked;
