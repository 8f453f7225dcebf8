/** Who is an admin, and the log of what admins did. */
@NullMarked
package cabinet.server.admin;

import org.jspecify.annotations.NullMarked;
