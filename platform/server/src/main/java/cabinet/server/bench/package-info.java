/** {@code cabinet bench}: a host as its own process, under the load of real network clients. */
@NullMarked
package cabinet.server.bench;

import org.jspecify.annotations.NullMarked;
