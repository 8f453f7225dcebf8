package cabinet.server.host;

import cabinet.server.capacity.Capacity;
import cabinet.server.cluster.Cluster;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.match.Matches;
import cabinet.server.matchmaking.Matchmaker;
import cabinet.server.profile.Profiles;
import cabinet.server.registry.Registry;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** A running host. */
public final class Host implements AutoCloseable {
    private final ShutdownStack shutdown;
    private final InetAddress address;
    private final Areas areas;
    private final WebServer web;

    private Host(HostSettings settings, Clocks clocks, Function<Host, List<Routes>> extraRoutes, ShutdownStack shutdown)
            throws IOException {
        this.shutdown = shutdown;
        address = settings.http().getAddress();
        areas = Areas.open(settings, clocks, shutdown);
        web = new WebArea(settings, areas, extraRoutes.apply(this), clocks, shutdown).server;
        URI url = Objects.requireNonNullElseGet(settings.publicUrl(), this::localUrl);
        areas.storage().cluster.join(() -> status(url));
    }

    /** Returns once games can be joined. A failure's message names its cause and the fix. */
    public static Host start(HostSettings settings) throws IOException {
        return start(settings, System::nanoTime, host -> List.of());
    }

    /**
     * The same, with more routes.
     *
     * @param nanos the clock for reservations, rooms and rate limits
     * @param extraRoutes is handed the host with everything but its web server
     */
    public static Host start(HostSettings settings, LongSupplier nanos, Function<Host, List<Routes>> extraRoutes)
            throws IOException {
        ShutdownStack shutdown = new ShutdownStack();
        try {
            return new Host(settings, new Clocks(InstantSource.system(), nanos), extraRoutes, shutdown);
        } catch (IOException | RuntimeException e) {
            shutdown.close();
            throw e;
        }
    }

    /** How this machine reaches the host. */
    public URI localUrl() {
        return URI.create("http://"
                + NetUtil.toSocketAddressString(
                        address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress(), httpPort()));
    }

    public int httpPort() {
        return web.port();
    }

    public List<String> httpRoutes() {
        return web.routes();
    }

    public int udpPort() {
        return areas.play().transports.udpAddress().getPort();
    }

    /** What runs scripts, such as "Node 20.18.1". */
    public String scriptEngine() {
        return areas.games().files.scriptEngine();
    }

    public Registry registry() {
        return areas.games().registry;
    }

    public Profiles profiles() {
        return areas.players().profiles;
    }

    public Matches matches() {
        return areas.play().matches;
    }

    /**
     * Opens no more matches, while running ones go on. If another node takes new players, waiting matches still fill
     * and idle rooms move there; otherwise nobody gets in. Call it again as matches end.
     */
    public void drain() {
        if (areas.storage().cluster.hasSuccessor()) {
            areas.lobby().matchmaker.restrictIntake(Matchmaker.Intake.DRAINING);
            areas.lobby().roomMoves.moveIdleRooms();
        } else {
            areas.lobby().matchmaker.restrictIntake(Matchmaker.Intake.CLOSED);
        }
    }

    /** Suspends the matches that are left, for another node or the next start to resume, and then stops. */
    @Override
    public void close() {
        areas.lobby().matchmaker.restrictIntake(Matchmaker.Intake.CLOSED);
        areas.lobby().keeper.close();
        areas.storage().cluster.announceNow();
        matches().close();
        areas.lobby().rooms.close();
        areas.games().journals.close();
        areas.storage().cluster.stopRouting();
        shutdown.close();
    }

    private Cluster.Status status(URI url) {
        Capacity capacity = areas.play().capacity;
        return new Cluster.Status(
                url,
                areas.trouble().isEmpty() && capacity.hasRoom(),
                capacity.playerTicks() + areas.lobby().rooms.count());
    }
}
