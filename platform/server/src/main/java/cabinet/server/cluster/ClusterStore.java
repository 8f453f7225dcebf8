package cabinet.server.cluster;

import io.lettuce.core.KeyValue;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The few things that nodes keep together in Redis. None has to last. Any call may throw {@link Unreachable}. */
final class ClusterStore implements AutoCloseable {
    /** Redis cannot be reached just now. */
    static final class Unreachable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreachable(String cause) {
            super(cause, null, false, false);
        }
    }

    private static final String TRIAL_MESSAGE = "";

    private static final String SWAP = """
            local held = redis.call('GET', KEYS[1])
            if held and held ~= ARGV[1] then return held end
            redis.call('SET', KEYS[1], ARGV[2], 'EX', 86400)
            return ARGV[2]""";

    private final String prefix;
    private final List<Consumer<String>> listeners = new CopyOnWriteArrayList<>();
    private final RedisConnection connection;

    /** The arcade's name keeps apart two arcades that use one Redis. No failure quotes the URL's password. */
    ClusterStore(String url, String arcade) throws IOException {
        prefix = "cabinet:" + arcade + ":";
        connection = new RedisConnection(url, prefix + "signals", this::tryEveryCommand, this::deliver);
    }

    /** Puts up this node's notice, which expires unless it is put up again, and returns every node's. */
    Map<String, String> exchange(String node, Supplier<String> notice, Duration life) {
        return connection.ask(redis -> {
            redis.set(noticeKey(node), notice.get(), SetArgs.Builder.px(life));
            redis.sadd(prefix + "nodes", node);
            return notices(redis, node);
        });
    }

    /** Every node's notice, for one that has none of its own yet. */
    Map<String, String> notices(String node) {
        return connection.ask(redis -> notices(redis, node));
    }

    private Map<String, String> notices(RedisCommands<String, String> redis, String node) {
        // MGET needs a key, and Redis may be empty.
        String[] keys = Stream.concat(Stream.of(node), redis.smembers(prefix + "nodes").stream())
                .distinct()
                .map(this::noticeKey)
                .toArray(String[]::new);
        Map<String, String> notices = new HashMap<>();
        for (KeyValue<String, String> found : redis.mget(keys)) {
            String id = found.getKey().substring(noticeKey("").length());
            if (found.hasValue()) notices.put(id, found.getValue());
            else redis.srem(prefix + "nodes", id);
        }
        return notices;
    }

    Optional<String> get(String key) {
        return connection.ask(redis -> Optional.ofNullable(redis.get(prefix + key)));
    }

    /** Sets the key if it has no value or the expected one, in one step, and returns what it holds now. */
    String swap(String key, @Nullable String expected, String next) {
        String[] keys = {prefix + key};
        return connection.ask(redis ->
                redis.eval(SWAP, ScriptOutputType.VALUE, keys, Objects.requireNonNullElse(expected, ""), next));
    }

    void publish(String message) {
        connection.ask(redis -> redis.publish(prefix + "signals", message));
    }

    /** The listener must not block. */
    void subscribe(Consumer<String> listener) {
        listeners.add(listener);
    }

    @Override
    public void close() {
        connection.close();
    }

    private void deliver(String message) {
        if (!message.equals(TRIAL_MESSAGE)) listeners.forEach(listener -> listener.accept(message));
    }

    /** Shows whether a server will do. Asking it what it is would take INFO, which a careful operator forbids. */
    private void tryEveryCommand(RedisCommands<String, String> redis) {
        String key = prefix + "trial";
        redis.set(key, "", SetArgs.Builder.ex(1));
        redis.get(key);
        // These fall into different slots, which even a Redis Cluster of one server refuses.
        redis.mget(key + 1, key + 2);
        redis.eval("return 1", ScriptOutputType.INTEGER, key);
        redis.sadd(prefix + "trials", "");
        redis.smembers(prefix + "trials");
        redis.srem(prefix + "trials", "");
        redis.publish(prefix + "signals", TRIAL_MESSAGE);
    }

    private String noticeKey(String node) {
        return prefix + "node:" + node;
    }
}
