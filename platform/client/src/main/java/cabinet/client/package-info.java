/** The Java client library. Start at {@code CabinetClient}. */
@NullMarked
package cabinet.client;

import org.jspecify.annotations.NullMarked;
