/** How the code under the routes says no, without knowing HTTP. */
@NullMarked
package cabinet.server.refusal;

import org.jspecify.annotations.NullMarked;
