/** Keeps each viewer's replica up to date, and turns its packets into the simulation's input. */
@NullMarked
package cabinet.engine.replication;

import org.jspecify.annotations.NullMarked;
