/** The HTTP API and the pages. A route reads a request, calls the code under it and writes the answer. */
@NullMarked
package cabinet.server.routes;

import org.jspecify.annotations.NullMarked;
