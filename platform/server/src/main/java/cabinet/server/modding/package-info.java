/** The modder's commands: {@code new}, {@code dev}, {@code pack} and {@code simulate}. */
@NullMarked
package cabinet.server.modding;

import org.jspecify.annotations.NullMarked;
