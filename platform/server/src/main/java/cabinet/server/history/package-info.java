/** The record of every match. */
@NullMarked
package cabinet.server.history;

import org.jspecify.annotations.NullMarked;
