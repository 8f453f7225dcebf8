package cabinet.server.host;

import cabinet.script.ScriptSettings;
import cabinet.server.identity.Subnet;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Settings for a host on free loopback ports. */
public final class TestSettings {
    private TestSettings() {}

    public static HostSettings onLoopback(Path data, String adminToken, Subnet... trustedProxies) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        return new HostSettings(
                anyPort,
                anyPort,
                data,
                data.resolve("plugins"),
                null,
                List.of(trustedProxies),
                adminToken,
                null,
                null,
                ScriptSettings.DEFAULT,
                SiteSettings.NONE);
    }

    public static HostSettings behind(URI publicUrl, SiteSettings site, HostSettings usual) {
        return new HostSettings(
                usual.http(),
                usual.udp(),
                usual.data(),
                usual.plugins(),
                publicUrl,
                usual.trustedProxies(),
                usual.adminToken(),
                usual.databaseUrl(),
                usual.redisUrl(),
                usual.scripts(),
                site);
    }
}
