package cabinet.server.cluster;

import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The few things that nodes do together. Nothing on it has to last. Any call may throw {@link Away}. */
public interface Board extends AutoCloseable {
    /** The board cannot be reached just now. */
    final class Away extends RuntimeException {
        private static final long serialVersionUID = 1;

        Away(String cause) {
            super(cause, null, false, false);
        }
    }

    /** Puts up this node's notice, which expires unless it is put up again, and returns every node's. */
    Map<String, String> exchange(String node, Supplier<String> notice, Duration life);

    /** The key's value, or "" if it has none. */
    String get(String key);

    /** Sets the key if it has no value or the expected one, in one step, and returns what it holds now. */
    String swap(String key, String expected, String next);

    void publish(String message);

    /** The listener must not block. */
    void subscribe(Consumer<String> listener);

    @Override
    void close();
}
