/** The runner that needs no Node: GraalJS, in a JVM of its own. None of it runs in a host. */
@NullMarked
package cabinet.script.interpreter;

import org.jspecify.annotations.NullMarked;
