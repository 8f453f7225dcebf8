/** One plugin's file: packing it, checking it, loading its code and trying its games. It knows no database. */
@NullMarked
package cabinet.server.plugin;

import org.jspecify.annotations.NullMarked;
