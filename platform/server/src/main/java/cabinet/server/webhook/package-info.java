/** Posts each result to the operator's site, at least once. */
@NullMarked
package cabinet.server.webhook;

import org.jspecify.annotations.NullMarked;
