/** World, tick and replication, with no socket, thread, clock or database. A {@link cabinet.engine.Match} and all that it hands out belong to one thread. */
@NullMarked
package cabinet.engine;

import org.jspecify.annotations.NullMarked;
