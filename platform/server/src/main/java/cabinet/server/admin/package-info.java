/** Who is an admin. */
@NullMarked
package cabinet.server.admin;

import org.jspecify.annotations.NullMarked;
