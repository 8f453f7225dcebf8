/** Keeping people out, and erasing them: bans and erasures. */
@NullMarked
package cabinet.server.moderation;

import org.jspecify.annotations.NullMarked;
