/** Matches' journals: their bytes, who owns each, and how long they are kept. */
@NullMarked
package cabinet.server.journal;

import org.jspecify.annotations.NullMarked;
