/** A match stepped by hand over a simulated network. Start at {@link cabinet.testkit.TestMatch}. */
@NullMarked
package cabinet.testkit;

import org.jspecify.annotations.NullMarked;
