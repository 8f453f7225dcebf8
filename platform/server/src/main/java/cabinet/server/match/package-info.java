/** Running matches: the pool of game IDs, a thread for each match, and the watchdog over them. */
@NullMarked
package cabinet.server.match;

import org.jspecify.annotations.NullMarked;
