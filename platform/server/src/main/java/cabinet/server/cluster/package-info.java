/** Several hosts as one arcade: who is alive, what each shares, and passing requests on. A single host is the case of no others. */
@NullMarked
package cabinet.server.cluster;

import org.jspecify.annotations.NullMarked;
