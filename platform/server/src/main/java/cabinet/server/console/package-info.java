/** What an admin sees of a running host, and can do to its matches and players. */
@NullMarked
package cabinet.server.console;

import org.jspecify.annotations.NullMarked;
