/** Where things last: the data folder, the database and the store of large files. */
@NullMarked
package cabinet.server.storage;

import org.jspecify.annotations.NullMarked;
