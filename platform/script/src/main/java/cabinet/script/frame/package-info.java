/** What a host and a runner send each other. */
@NullMarked
package cabinet.script.frame;

import org.jspecify.annotations.NullMarked;
