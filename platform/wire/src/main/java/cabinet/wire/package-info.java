/** The bytes of docs/protocol.md: user IDs, packets, values and schemas. Shared by host and client. */
@NullMarked
package cabinet.wire;

import org.jspecify.annotations.NullMarked;
