package cabinet.server.cluster;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.KeyValue;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The board in Redis: expiring keys for notices, a script for swaps, pub/sub for messages. */
public final class RedisBoard implements Board {
    private static final Duration TIMEOUT = Duration.ofSeconds(1);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration RECONNECT_EVERY = Duration.ofMillis(250);

    private static final String SWAP = """
            local held = redis.call('GET', KEYS[1])
            if held and held ~= ARGV[1] then return held end
            redis.call('SET', KEYS[1], ARGV[2], 'EX', 86400)
            return ARGV[2]""";

    private final String prefix;
    private final ClientResources resources;
    private final RedisClient client;
    private final RedisCommands<String, String> redis;
    private final StatefulRedisPubSubConnection<String, String> messages;

    /** The arcade's name keeps apart two arcades that use one Redis. No failure quotes the URL's password. */
    public RedisBoard(String url, String arcade) throws IOException {
        RedisURI uri = parse(url);
        prefix = "cabinet:" + arcade + ":";
        resources = ClientResources.builder()
                .reconnectDelay(Delay.constant(RECONNECT_EVERY))
                .build();
        client = RedisClient.create(resources, uri);
        client.setOptions(ClientOptions.builder()
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(CONNECT_TIMEOUT)
                        .keepAlive(true)
                        .build())
                .build());
        try {
            var connection = client.connect();
            connection.setTimeout(TIMEOUT);
            redis = connection.sync();
            messages = client.connectPubSub();
            messages.sync().subscribe(prefix + "signals");
        } catch (RedisException e) {
            close();
            throw new IOException("cannot use Redis at %s:%d (%s); check --redis-url"
                    .formatted(uri.getHost(), uri.getPort(), causeOf(e)));
        }
    }

    @Override
    public Map<String, String> exchange(String node, Supplier<String> notice, Duration life) {
        return ask(() -> {
            redis.set(noticeKey(node), notice.get(), SetArgs.Builder.px(life));
            redis.sadd(prefix + "nodes", node);
            // MGET needs a key, and Redis may have been emptied since the line above.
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
        });
    }

    @Override
    public String get(String key) {
        return ask(() -> Objects.requireNonNullElse(redis.get(prefix + key), ""));
    }

    @Override
    public String swap(String key, String expected, String next) {
        return ask(() -> redis.eval(SWAP, ScriptOutputType.VALUE, new String[] {prefix + key}, expected, next));
    }

    @Override
    public void publish(String message) {
        ask(() -> redis.publish(prefix + "signals", message));
    }

    @Override
    public void subscribe(Consumer<String> listener) {
        messages.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String channel, String message) {
                listener.accept(message);
            }
        });
    }

    @Override
    public void close() {
        client.shutdown(Duration.ZERO, TIMEOUT);
        resources.shutdown(0, TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }

    private String noticeKey(String node) {
        return prefix + "node:" + node;
    }

    private static <T> T ask(Supplier<T> command) {
        try {
            return command.get();
        } catch (RedisException e) {
            throw new Away(causeOf(e));
        }
    }

    private static RedisURI parse(String url) throws IOException {
        try {
            RedisURI uri = RedisURI.create(url);
            uri.setTimeout(CONNECT_TIMEOUT);
            return uri;
        } catch (IllegalArgumentException | IllegalStateException quotesTheUrl) {
            throw new IOException(
                    "--redis-url must look like redis://host:6379 or rediss://:PASSWORD@host, with the password percent-encoded");
        }
    }

    private static String causeOf(RedisException e) {
        return String.valueOf(ExceptionUtils.getRootCause(e).getMessage());
    }
}
