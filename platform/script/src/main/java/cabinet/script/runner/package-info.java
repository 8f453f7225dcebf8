/** Child processes that run scripts: starting them, speaking to them, and holding them to their limits. It knows no game. */
@NullMarked
package cabinet.script.runner;

import org.jspecify.annotations.NullMarked;
