package cabinet.server.cli;

import cabinet.server.host.SiteSettings;
import picocli.CommandLine.Option;

/** The options of {@code serve} for a site that is built around the host. */
final class SiteOptions {
    @Option(names = "--allow-plain-udp", description = "Lets unencrypted UDP in although --public-url is https.")
    boolean allowPlainUdp;

    SiteSettings settings() {
        return new SiteSettings(allowPlainUdp);
    }
}
