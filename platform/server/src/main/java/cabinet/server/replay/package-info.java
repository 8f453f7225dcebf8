/** Records every match for the browser to play again, and keeps the recordings. */
@NullMarked
package cabinet.server.replay;

import org.jspecify.annotations.NullMarked;
