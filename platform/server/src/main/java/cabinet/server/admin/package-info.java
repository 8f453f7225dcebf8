/** Who is an admin, the guard over the admin routes, and the log of what admins did. */
@NullMarked
package cabinet.server.admin;

import org.jspecify.annotations.NullMarked;
