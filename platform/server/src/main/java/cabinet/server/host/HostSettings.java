package cabinet.server.host;

import cabinet.server.identity.Subnet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a host is set up.
 *
 * @param plugins the watched drop folder
 * @param publicUrl how others reach this very host, with no slash at the end
 * @param adminToken null to use the one in the data folder
 * @param databaseUrl PostgreSQL's; null for the embedded database
 * @param redisUrl null for a host that is alone
 */
public record HostSettings(
        InetSocketAddress http,
        InetSocketAddress udp,
        Path data,
        Path plugins,
        @Nullable URI publicUrl,
        List<Subnet> trustedProxies,
        @Nullable String adminToken,
        @Nullable String databaseUrl,
        @Nullable String redisUrl) {

    /** A host on free loopback ports. */
    public static HostSettings onLoopback(Path data, @Nullable String adminToken) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return new HostSettings(
                anyPort, anyPort, data, data.resolve("plugins"), null, List.of(), adminToken, null, null);
    }

    /** The same host behind these proxies. */
    public HostSettings behind(@Nullable URI url, List<Subnet> proxies) {
        return new HostSettings(http, udp, data, plugins, url, proxies, adminToken, databaseUrl, redisUrl);
    }

    /** The same host as one of several. */
    public HostSettings sharing(String database, @Nullable String redis) {
        return new HostSettings(http, udp, data, plugins, publicUrl, trustedProxies, adminToken, database, redis);
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "Settings[" + http + ", " + data + "]";
    }
}
