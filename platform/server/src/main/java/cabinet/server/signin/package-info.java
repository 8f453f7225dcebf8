/** A site's own sign-in: the tokens that stand for its players, and the keys that check them. */
@NullMarked
package cabinet.server.signin;

import org.jspecify.annotations.NullMarked;
