/** What a JavaScript client is given: the client package as a tarball, and a game's types. */
@NullMarked
package cabinet.server.npm;

import org.jspecify.annotations.NullMarked;
