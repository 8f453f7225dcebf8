/** UDP and WebSocket: the outermost step, and the only one in which they differ. */
@NullMarked
package cabinet.server.transport;

import org.jspecify.annotations.NullMarked;
