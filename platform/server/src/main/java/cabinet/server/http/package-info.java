/** What every route shares: the web server, bodies, problem documents, and who is calling from where. */
@NullMarked
package cabinet.server.http;

import org.jspecify.annotations.NullMarked;
