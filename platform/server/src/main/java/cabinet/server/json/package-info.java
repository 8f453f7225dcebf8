/** The host's one way to read and write JSON. */
@NullMarked
package cabinet.server.json;

import org.jspecify.annotations.NullMarked;
