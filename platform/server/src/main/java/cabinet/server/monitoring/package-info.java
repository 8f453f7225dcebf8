/** What the host measures of itself, for the admins' console and for Prometheus. */
@NullMarked
package cabinet.server.monitoring;

import org.jspecify.annotations.NullMarked;
