/** The command line. */
@NullMarked
package cabinet.server.cli;

import org.jspecify.annotations.NullMarked;
