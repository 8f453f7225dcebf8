/**
 * How much the host can take: measuring what matches cost, sharing out game IDs and CPU, and the limits for one
 * address.
 */
@NullMarked
package cabinet.server.capacity;

import org.jspecify.annotations.NullMarked;
