/** Who somebody is: a guest, their name, identity and network, and whether they may come in. */
@NullMarked
package cabinet.server.identity;

import org.jspecify.annotations.NullMarked;
