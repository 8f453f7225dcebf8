/** Who may send and be sent packets: seats, tickets, keys and connections. No plugin code runs here. */
@NullMarked
package cabinet.server.seat;

import org.jspecify.annotations.NullMarked;
