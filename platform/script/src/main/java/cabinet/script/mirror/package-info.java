/** Keeps the engine's mirror and a realm's world equal, and turns a script's declarations into the engine's. */
@NullMarked
package cabinet.script.mirror;

import org.jspecify.annotations.NullMarked;
