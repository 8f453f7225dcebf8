/** All that is held of one player, gathered for them and for admins. */
@NullMarked
package cabinet.server.profile;

import org.jspecify.annotations.NullMarked;
