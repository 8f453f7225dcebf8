package cabinet.server.cluster;

import io.lettuce.core.RedisURI;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts what Redis refused into words for the operator, which never hold the URL's password. */
final class RedisFailures {
    private RedisFailures() {}

    /** Why a node does not start on this server, and the fix. */
    static String refusal(RedisURI uri, RuntimeException failure) {
        return "cannot use Redis at " + placeOf(uri) + explain(causeOf(failure));
    }

    static String causeOf(RuntimeException failure) {
        Throwable root = ExceptionUtils.getRootCause(failure);
        return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }

    private static String explain(String cause) {
        if (cause.matches("(MOVED|ASK|CROSSSLOT|CLUSTERDOWN) .*|.* in cluster mode")) {
            return ": it is a Redis Cluster, which Cabinet does not support; give --redis-url a single primary";
        }
        if (cause.matches("(READONLY|MASTERDOWN) .*")) {
            return ": it is a read-only replica; give --redis-url its primary";
        }
        if (cause.matches("ERR unknown command .(SET|SELECT)\\W.*")) {
            return ": it is a Sentinel, which holds no data; write --redis-url as"
                    + " redis-sentinel://HOST:26379,OTHER:26379#PRIMARY_NAME";
        }
        if (cause.startsWith("NOPERM")) {
            return ": its user lacks a permission (" + cause + "); allow ~cabinet:* &cabinet:*"
                    + " +get +set +mget +sadd +srem +smembers +eval +publish +subscribe";
        }
        return " (" + cause + "); check --redis-url";
    }

    private static String placeOf(RedisURI uri) {
        if (uri.getSocket() != null) return uri.getSocket();
        List<RedisURI> servers = uri.getSentinels().isEmpty() ? List.of(uri) : uri.getSentinels();
        return servers.stream()
                .map(server -> server.getHost() + ":" + server.getPort())
                .collect(Collectors.joining(","));
    }
}
