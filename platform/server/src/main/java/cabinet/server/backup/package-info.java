/** Copies everything in the database and the store into one file, and back into an empty host. */
@NullMarked
package cabinet.server.backup;

import org.jspecify.annotations.NullMarked;
