/**
 * JavaScript game types, as an adapter onto {@code cabinet.api}. Start at {@link cabinet.script.ScriptGames}; what a
 * script sees is declared in the resource {@code cabinet.d.ts}.
 */
@NullMarked
package cabinet.script;

import org.jspecify.annotations.NullMarked;
