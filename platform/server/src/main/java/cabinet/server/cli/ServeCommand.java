package cabinet.server.cli;

import cabinet.server.admin.AdminToken;
import cabinet.server.host.Host;
import cabinet.server.host.HostSettings;
import cabinet.server.identity.Subnet;
import cabinet.server.plugin.ScriptOptions;
import cabinet.server.signin.SignInSettings;
import cabinet.server.transport.LocalNetwork;
import cabinet.server.webhook.WebhookTarget;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Runs the host.",
        sortOptions = false,
        defaultValueProvider = ServeCommand.Environment.class,
        footer = "%nEvery option is also an environment variable, such as CABINET_UDP_PORT. The admin token is"
                + " CABINET_ADMIN_TOKEN or, without it, is made at first start and kept in the data folder.")
final class ServeCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "Where to listen: 127.0.0.1 by default, 0.0.0.0 to let other devices in.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "For HTTP and WebSocket: 8080 by default, 0 for any free one.")
    int port = 8080;

    @Option(names = "--udp-host", paramLabel = "ADDRESS", description = "Where to listen for UDP; by default --host.")
    @Nullable
    InetAddress udpHost;

    @Option(names = "--udp-port", paramLabel = "PORT", description = "For UDP; by default --port.")
    @Nullable
    Integer udpPort;

    @Option(names = "--data", paramLabel = "DIR", description = "The data folder; ./data by default.")
    Path data = Path.of("data");

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            description = "The watched drop folder; by default plugins in the data folder.")
    @Nullable
    Path plugins;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "How others reach this host, such as https://example.org/arcade.")
    @Nullable
    URI publicUrl;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "ADDRESS",
            split = ",",
            description = "An address or CIDR range whose X-Forwarded headers count. Repeatable.")
    List<String> trustedProxies = List.of();

    @Option(
            names = "--drain-seconds",
            paramLabel = "SECONDS",
            description =
                    "How long running matches get to finish at shutdown, before they are suspended; 0 by default.")
    int drainSeconds;

    @Option(
            names = "--database-url",
            paramLabel = "URL",
            description =
                    "PostgreSQL instead of the embedded database: jdbc:postgresql://host/database?user=NAME&password=SECRET.")
    @Nullable
    String databaseUrl;

    @Option(
            names = "--redis-url",
            paramLabel = "URL",
            description = "Makes this host one node of several: redis://host. Needs --database-url.")
    @Nullable
    String redisUrl;

    @Mixin
    ScriptOptions scripts = new ScriptOptions();

    @Mixin
    SiteOptions site = new SiteOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        HostSettings settings = settings();
        PrintWriter out = spec.commandLine().getOut();
        Shutdown shutdown = new Shutdown(out);
        try (Host running = Host.start(settings)) {
            announce(running, settings, out);
            shutdown.await(running, Duration.ofSeconds(drainSeconds));
        }
        return 0;
    }

    private HostSettings settings() {
        if (redisUrl != null && databaseUrl == null) {
            throw new IllegalArgumentException("--redis-url needs --database-url too, since nodes share one database");
        }
        if (redisUrl != null && publicUrl == null && host.isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "give --public-url, by which players and the other nodes reach this one");
        }
        return new HostSettings(
                address(host, port, "--port"),
                address(
                        Objects.requireNonNullElse(udpHost, host),
                        Objects.requireNonNullElse(udpPort, port),
                        "--udp-port"),
                data,
                Objects.requireNonNullElse(plugins, data.resolve("plugins")),
                publicUrl == null ? null : Urls.base(publicUrl, "--public-url"),
                trustedProxies.stream().map(Subnet::parse).toList(),
                Environment.get("ADMIN_TOKEN"),
                databaseUrl,
                redisUrl,
                scripts.settings(),
                site.settings());
    }

    private static InetSocketAddress address(InetAddress host, int port, String option) {
        if (port < 0 || port > 0xFFFF) throw new IllegalArgumentException(option + " takes 0 to 65535, not " + port);
        return new InetSocketAddress(host, port);
    }

    private void announce(Host running, HostSettings settings, PrintWriter out) {
        int webPort = running.httpPort();
        String local = running.localUrl().toString();
        String lobby = Objects.toString(settings.publicUrl(), local);
        Path secret = data.toAbsolutePath().normalize().resolve(AdminToken.FILE);
        out.println("Cabinet is ready on " + local + " and UDP port " + running.udpPort());
        out.println("  Lobby          " + lobby + "/");
        out.println("  Admin          " + lobby + "/admin/");
        out.println("  Admin token    " + (settings.adminToken() == null ? secret : "CABINET_ADMIN_TOKEN"));
        out.println("  Scripts run on " + running.scriptEngine());
        SignInSettings signIn = settings.site().signIn();
        if (signIn.takesTokens())
            out.println("  Site's tokens  "
                    + (signIn.required() ? "required, so the lobby needs a link with #/?token=JWT" : "taken"));
        List<String> origins = settings.site().origins().all();
        if (!origins.isEmpty()) out.println("  Other origins  " + String.join(" ", origins));
        WebhookTarget webhook = settings.site().webhook();
        if (webhook != null) out.println("  Webhook        " + webhook.receiver());
        out.println("  Other devices  " + forOtherDevices(lobby, webPort));
        out.flush();
    }

    private String forOtherDevices(String lobby, int webPort) {
        if (publicUrl == null && host.isLoopbackAddress()) return "start with --host 0.0.0.0 to let them in";
        if (publicUrl != null || !host.isAnyLocalAddress()) return lobby + "/";
        return LocalNetwork.ownAddress()
                .map(lan -> "http://" + lan.getHostAddress() + ":" + webPort + "/")
                .orElse("this machine is on no network");
    }

    /** Gives each option the value of its environment variable. An empty one counts as unset. */
    static final class Environment implements IDefaultValueProvider {
        static @Nullable String get(String name) {
            String value = System.getenv("CABINET_" + name);
            return value == null || value.isBlank() ? null : value.strip();
        }

        @Override
        public @Nullable String defaultValue(ArgSpec argument) {
            if (!(argument instanceof OptionSpec option) || option.usageHelp()) return null;
            return get(option.longestName().substring(2).replace('-', '_').toUpperCase(Locale.ROOT));
        }
    }
}
