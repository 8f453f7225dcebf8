package cabinet.server.host;

import cabinet.script.ScriptSettings;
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
        @Nullable String redisUrl,
        ScriptSettings scripts,
        SiteSettings site) {

    /** For a host that only this machine reaches, with UDP on any free port. */
    public static HostSettings onLoopback(int httpPort, Path data, ScriptSettings scripts, SiteSettings site) {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        return new HostSettings(
                new InetSocketAddress(loopback, httpPort),
                new InetSocketAddress(loopback, 0),
                data,
                data.resolve("plugins"),
                null,
                List.of(),
                null,
                null,
                null,
                scripts,
                site);
    }

    /** Without TLS the admission is in the clear too, so there is nothing to insist on. */
    boolean takesPlainUdp() {
        return site.allowsPlainUdp() || publicUrl == null || !"https".equals(publicUrl.getScheme());
    }

    /** Keeps the secret out of logs. */
    @Override
    public String toString() {
        return "Settings[" + http + ", " + data + "]";
    }
}
