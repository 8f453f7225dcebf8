/** The composition root: the host, and the areas that it is built from. */
@NullMarked
package cabinet.server.host;

import org.jspecify.annotations.NullMarked;
