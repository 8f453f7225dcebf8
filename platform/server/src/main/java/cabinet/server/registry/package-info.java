/** The installed game types: their versions in the database, their files and their class loaders. */
@NullMarked
package cabinet.server.registry;

import org.jspecify.annotations.NullMarked;
