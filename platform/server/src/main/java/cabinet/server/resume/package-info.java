/** Takes up matches that no host plays: after a restart, from a dead node, and out of their sleep. */
@NullMarked
package cabinet.server.resume;

import org.jspecify.annotations.NullMarked;
