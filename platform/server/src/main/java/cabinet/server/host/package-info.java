/** The composition root: the one place where the host's parts are made and joined. */
@NullMarked
package cabinet.server.host;

import org.jspecify.annotations.NullMarked;
