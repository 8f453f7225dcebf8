/** The Java client library. Start at {@link cabinet.client.CabinetClient}. */
@NullMarked
package cabinet.client;

import org.jspecify.annotations.NullMarked;
