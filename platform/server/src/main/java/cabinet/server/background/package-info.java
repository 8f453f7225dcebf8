/** Threads for work that is done behind the requests and the matches. */
@NullMarked
package cabinet.server.background;

import org.jspecify.annotations.NullMarked;
