/** The row behind each guest, and the accounts that guests become: names, passwords and sessions. */
@NullMarked
package cabinet.server.players;

import org.jspecify.annotations.NullMarked;
