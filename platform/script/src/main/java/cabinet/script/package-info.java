/** JavaScript game types: a plugin's modules, their errors, and each match's run of them in a runner. */
@NullMarked
package cabinet.script;

import org.jspecify.annotations.NullMarked;
