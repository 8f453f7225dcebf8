/** Chooses the seed of the project's own random tests. It is no part of the product. */
@NullMarked
package cabinet.testseed;

import org.jspecify.annotations.NullMarked;
