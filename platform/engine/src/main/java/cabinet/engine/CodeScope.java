package cabinet.engine;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives the thread the plugin's class loader while the game's code runs, since libraries find their services through
 * it. The engine leaves the scope before it calls the host: a thread that the host started would inherit the loader,
 * and keep the plugin in memory for good.
 */
public interface CodeScope {
    /** For a game type that is on the class path, or is a script. */
    CodeScope NONE = new CodeScope() {
        @Override
        public @Nullable ClassLoader enter() {
            return null;
        }

        @Override
        public void leave(@Nullable ClassLoader outer) {}
    };

    /** Returns what {@link #leave} must be given. The pair is for hot paths, where a lambda might be allocated. */
    @Nullable
    ClassLoader enter();

    void leave(@Nullable ClassLoader outer);

    default <T> T call(Supplier<T> code) {
        ClassLoader outer = enter();
        try {
            return code.get();
        } finally {
            leave(outer);
        }
    }

    default void run(Runnable code) {
        call(() -> {
            code.run();
            return true;
        });
    }
}
