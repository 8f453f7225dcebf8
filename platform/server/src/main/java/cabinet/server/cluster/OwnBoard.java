package cabinet.server.cluster;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The board of a host that is alone: nobody reads its notices or hears its messages. */
public final class OwnBoard implements Board {
    private final Map<String, String> values = new ConcurrentHashMap<>();

    @Override
    public Map<String, String> exchange(String node, Supplier<String> notice, Duration life) {
        return Map.of();
    }

    @Override
    public String get(String key) {
        return values.getOrDefault(key, "");
    }

    @Override
    public String swap(String key, String expected, String next) {
        return values.merge(key, next, (held, offered) -> held.equals(expected) ? offered : held);
    }

    @Override
    public void publish(String message) {}

    @Override
    public void subscribe(Consumer<String> listener) {}

    @Override
    public void close() {}
}
