/** The host's own pages and scripts. */
@NullMarked
package cabinet.server.web;

import org.jspecify.annotations.NullMarked;
