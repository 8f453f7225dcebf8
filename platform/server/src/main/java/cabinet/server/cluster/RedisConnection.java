package cabinet.server.cluster;

import cabinet.server.background.BackgroundThread;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Two connections to a Redis primary, for commands and for one channel's messages. Both are checked every second, and
 * made anew if either fails. Lettuce itself reconnects only after a reset, which a failover need not send.
 */
final class RedisConnection implements AutoCloseable {
    private static final Duration COMMAND_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration SILENCE = Duration.ofSeconds(2);

    /** The first connection also has to load Lettuce. */
    private static final Duration FIRST_CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** Also the least time spent away: longer than a beat, so that the node notices and reads what it was not told. */
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    private record Connections(
            StatefulRedisConnection<String, String> commands, StatefulRedisPubSubConnection<String, String> messages) {}

    private final RedisURI uri;
    private final String channel;
    private final Consumer<RedisCommands<String, String>> trial;
    private final Consumer<String> listener;
    private final RedisClient client;
    private final BackgroundThread thread = new BackgroundThread("redis");
    private volatile @Nullable Connections connections;
    private volatile String lastFailure = "";

    /** @param trial is run on each new connection, and throws if the server will not do */
    RedisConnection(
            String url, String channel, Consumer<RedisCommands<String, String>> trial, Consumer<String> listener)
            throws IOException {
        this.uri = parse(url);
        this.channel = channel;
        this.trial = trial;
        this.listener = listener;
        client = RedisClient.create();
        try {
            connections = connect(FIRST_CONNECT_TIMEOUT);
        } catch (RedisException e) {
            close();
            throw new IOException(RedisFailures.refusal(uri, e));
        }
        thread.every(CHECK_EVERY, this::keepUp);
    }

    /** Never waits for a connection: throws {@link ClusterStore.Unreachable} instead. */
    <T> T ask(Function<RedisCommands<String, String>, T> command) {
        Connections open = connections;
        if (open == null) throw new ClusterStore.Unreachable(lastFailure);
        try {
            return command.apply(open.commands.sync());
        } catch (RedisException | CancellationException e) {
            throw new ClusterStore.Unreachable(RedisFailures.causeOf(e));
        }
    }

    @Override
    public void close() {
        thread.close();
        client.shutdown(Duration.ZERO, COMMAND_TIMEOUT);
    }

    private void keepUp() {
        Connections open = connections;
        try {
            if (open == null) connections = connect(SILENCE);
            else check(open);
        } catch (RuntimeException e) {
            lastFailure = RedisFailures.causeOf(e);
            connections = null;
            if (open == null) return;
            open.commands.close();
            open.messages.close();
        }
    }

    /** A write, since a primary that became a replica still answers PING. Subscribing again changes nothing. */
    private void check(Connections open) {
        var written = open.commands.async().set(channel, "", SetArgs.Builder.ex(1));
        var subscribed = open.messages.async().subscribe(channel);
        LettuceFutures.awaitOrCancel(written, SILENCE.toMillis(), TimeUnit.MILLISECONDS);
        LettuceFutures.awaitOrCancel(subscribed, SILENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Looks up the name, or asks the Sentinels, each time. */
    private Connections connect(Duration timeout) {
        uri.setTimeout(timeout);
        uri.getSentinels().forEach(sentinel -> sentinel.setTimeout(timeout));
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .timeoutOptions(TimeoutOptions.create())
                .socketOptions(SocketOptions.builder().connectTimeout(timeout).build())
                .build());
        StatefulRedisConnection<String, String> commands = client.connect(uri);
        try {
            trial.accept(commands.sync());
            commands.setTimeout(COMMAND_TIMEOUT);
            return new Connections(commands, subscribe());
        } catch (RuntimeException e) {
            commands.close();
            throw e;
        }
    }

    private StatefulRedisPubSubConnection<String, String> subscribe() {
        StatefulRedisPubSubConnection<String, String> messages = client.connectPubSub(uri);
        messages.addListener(new RedisPubSubAdapter<>() {
            @Override
            public void message(String from, String message) {
                listener.accept(message);
            }
        });
        try {
            messages.sync().subscribe(channel);
            return messages;
        } catch (RuntimeException e) {
            messages.close();
            throw e;
        }
    }

    private static RedisURI parse(String url) throws IOException {
        try {
            return RedisURI.create(url);
        } catch (IllegalArgumentException | IllegalStateException quotesTheUrl) {
            throw new IOException(
                    "--redis-url must look like redis://host:6379 or rediss://:PASSWORD@host, with the password percent-encoded");
        }
    }
}
