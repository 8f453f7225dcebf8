package cabinet.server.host;

import cabinet.server.admin.AdminAuthRoutes;
import cabinet.server.admin.AdminPageRoutes;
import cabinet.server.admin.AdminSessions;
import cabinet.server.admin.AdminToken;
import cabinet.server.admin.AuditLog;
import cabinet.server.backup.Backup;
import cabinet.server.backup.BackupRoutes;
import cabinet.server.capacity.AddressLimits;
import cabinet.server.capacity.Capacity;
import cabinet.server.cluster.Cluster;
import cabinet.server.cluster.DeadNodeWatch;
import cabinet.server.cluster.RequestRouter;
import cabinet.server.console.BanRoutes;
import cabinet.server.console.Bans;
import cabinet.server.console.ConsoleRoutes;
import cabinet.server.console.ErasureRoutes;
import cabinet.server.console.Health;
import cabinet.server.console.RecordedNames;
import cabinet.server.console.StatsSampler;
import cabinet.server.history.History;
import cabinet.server.history.HistoryRoutes;
import cabinet.server.history.ResultRoutes;
import cabinet.server.http.Callers;
import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.lobby.AdmissionReplies;
import cabinet.server.lobby.GameSocket;
import cabinet.server.lobby.GuestReader;
import cabinet.server.lobby.LobbyRoutes;
import cabinet.server.lobby.LobbyTables;
import cabinet.server.lobby.Matchmaker;
import cabinet.server.lobby.PublicAddresses;
import cabinet.server.lobby.RoomMoves;
import cabinet.server.lobby.RoomRoutes;
import cabinet.server.lobby.Rooms;
import cabinet.server.match.GameIds;
import cabinet.server.match.MatchServices;
import cabinet.server.match.Matches;
import cabinet.server.match.TickClock;
import cabinet.server.match.TickTimes;
import cabinet.server.registry.BundledGames;
import cabinet.server.registry.DropFolder;
import cabinet.server.registry.DroppedFiles;
import cabinet.server.registry.GameFileRoutes;
import cabinet.server.registry.PluginFileCleaner;
import cabinet.server.registry.PluginFiles;
import cabinet.server.registry.PluginRoutes;
import cabinet.server.registry.Registry;
import cabinet.server.registry.RunningVersions;
import cabinet.server.registry.ViewErrorRoutes;
import cabinet.server.replay.ReplayRoutes;
import cabinet.server.replay.Replays;
import cabinet.server.seat.DroppedPackets;
import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Tickets;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.OwnFiles;
import cabinet.server.transport.NetworkTransports;
import cabinet.server.web.PageRoutes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.eclipse.jetty.util.HostPort;

/** A running host. */
public final class Host implements AutoCloseable {
    private final ShutdownStack parts;
    private final InetAddress address;
    private final Cluster cluster;
    private final RoomMoves roomMoves;
    private final Registry registry;
    private final Matches matches;
    private final Matchmaker matchmaker;
    private final DroppedPackets droppedPackets = new DroppedPackets();
    private final NetworkTransports transports;
    private final WebServer web;

    private Host(
            HostSettings settings, LongSupplier nanos, Function<Host, List<Routes>> extraRoutes, ShutdownStack parts)
            throws IOException {
        this.parts = parts;
        this.address = settings.http().getAddress();
        InstantSource clock = InstantSource.system();
        OwnFiles ownFiles = new OwnFiles();
        Callers callers = new Callers(settings.trustedProxies(), settings.publicUrl(), settings.redisUrl() != null);
        List<Routes> routes = new ArrayList<>();

        Footing footing = Footing.open(settings, parts);
        DataFolder folder = footing.folder();
        Database database = footing.database();
        BlobStore store = footing.store();
        cluster = footing.cluster();

        AdminToken adminToken = footing.adminToken();
        AuditLog audit = new AuditLog(database, clock);
        AdminAuthRoutes adminAuth =
                new AdminAuthRoutes(adminToken, new AdminSessions(database, adminToken, clock), audit, callers, nanos);

        routes.addAll(List.of(adminAuth, audit, new AdminPageRoutes(ownFiles)));

        PluginFiles pluginFiles = parts.add(new PluginFiles(store, folder));
        registry = parts.add(new Registry(database, pluginFiles, cluster.signals(), audit, clock));
        new BundledGames(registry, audit, ownFiles).installAll();
        DroppedFiles dropped = new DroppedFiles(database, folder.node());
        parts.add(new DropFolder(settings.plugins(), registry, dropped, audit, nanos));
        routes.add(new GameFileRoutes(registry));
        routes.add(new ViewErrorRoutes(registry, callers, nanos));

        History history = parts.add(new History(database, folder));

        Replays replays = parts.add(new Replays(database, store, folder, clock));

        parts.add(new PluginFileCleaner(registry, replays::names));

        Tickets tickets = new Tickets(nanos);
        GameIds gameIds = new GameIds();
        PacketIngress ingress = new PacketIngress(gameIds::seatsOf, tickets, droppedPackets, nanos);
        transports = parts.add(new NetworkTransports(settings.udp(), ingress));
        matches = parts.add(new Matches(
                gameIds,
                new MatchServices(
                        replays.recorder().beside(history),
                        transports,
                        tickets,
                        droppedPackets,
                        new TickTimes(),
                        clock,
                        nanos,
                        TickClock.SYSTEM)));

        if (settings.databaseUrl() != null) parts.add(new DeadNodeWatch(database, history, matches, cluster));
        Capacity capacity = parts.add(new Capacity(matches, transports.threadIds(), nanos));
        Health storageHealth = new Health(List.of(footing::trouble, history::trouble));
        StatsSampler sampler = parts.add(new StatsSampler(
                folder.node(), matches, capacity, droppedPackets, history, replays, storageHealth::trouble, clock));
        Bans bans = new Bans(database, cluster.signals(), matches, clock);
        matchmaker = new Matchmaker(registry, matches, capacity, List.of(bans, new AddressLimits(matches)));
        RequestRouter relay = cluster.router(adminAuth::vouchFor, matchmaker::waitingGameTypes);
        routes.add(0, relay);
        routes.add(new ConsoleRoutes(sampler::stats, matches, audit, relay));
        routes.addAll(List.of(
                new BanRoutes(bans, history, audit, relay),
                new ErasureRoutes(
                        history,
                        replays,
                        matches,
                        new RecordedNames(database),
                        List.of(registry::redact, bans::redact),
                        audit,
                        relay)));
        routes.add(new BackupRoutes(new Backup(database, store), history, replays, audit));

        LiveFeeds feeds = parts.add(new LiveFeeds());
        GuestReader guests = new GuestReader(callers, adminAuth::hasToken);
        PublicAddresses addresses = new PublicAddresses(callers, settings.http().getAddress(), transports.udpAddress());

        AdmissionReplies reception = new AdmissionReplies(addresses, cluster);
        ResultRoutes results = new ResultRoutes(history, adminAuth::hasToken, addresses, relay);
        routes.addAll(List.of(results, new HistoryRoutes(history), new ReplayRoutes(replays, results, audit, relay)));
        Rooms rooms = new Rooms(matchmaker, nanos);
        roomMoves = new RoomMoves(rooms, cluster);
        routes.add(new LobbyRoutes(
                new LobbyTables(registry, matches, cluster),
                matchmaker,
                matches,
                tickets,
                guests,
                reception,
                feeds,
                relay));
        routes.add(new RoomRoutes(rooms, guests, reception, feeds, relay, results::shownTo, nanos));
        routes.add(new PluginRoutes(registry, dropped, new RunningVersions(matches, cluster), audit, feeds));
        Health health = new Health(List.of(matchmaker::trouble, storageHealth::trouble));
        routes.addAll(List.of(health, new PageRoutes(ownFiles)));

        routes.addAll(extraRoutes.apply(this));
        web = parts.add(new WebServer(settings.http(), callers, routes, GameSocket.handoverTo(transports)));
        URI url = Objects.requireNonNullElseGet(settings.publicUrl(), this::localUrl);
        cluster.join(() -> new Cluster.Status(
                url, health.trouble().isEmpty() && capacity.hasRoom(), capacity.playerTicks() + rooms.count()));
    }

    /** Returns once games can be joined. A failure's message names its cause and the fix. */
    public static Host start(HostSettings settings) throws IOException {
        return start(settings, System::nanoTime, host -> List.of());
    }

    /**
     * The same, for tests and tools.
     *
     * @param nanos the clock for reservations, rooms and rate limits
     * @param extraRoutes is handed the host with everything but its web server
     */
    public static Host start(HostSettings settings, LongSupplier nanos, Function<Host, List<Routes>> extraRoutes)
            throws IOException {
        ShutdownStack parts = new ShutdownStack();
        try {
            return new Host(settings, nanos, extraRoutes, parts);
        } catch (IOException | RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    public WebServer web() {
        return web;
    }

    /** How this machine reaches the host. */
    public URI localUrl() {
        return URI.create("http://"
                + new HostPort(address.isAnyLocalAddress() ? "127.0.0.1" : address.getHostAddress(), web.port()));
    }

    public int udpPort() {
        return transports.udpAddress().getPort();
    }

    public Registry registry() {
        return registry;
    }

    public Matches matches() {
        return matches;
    }

    public DroppedPackets droppedPackets() {
        return droppedPackets;
    }

    /**
     * Opens no more matches, while running ones go on. If another node takes new players, waiting matches still fill
     * and idle rooms move there; otherwise nobody gets in. Call it again as matches end.
     */
    public void drain() {
        boolean hasSuccessor = cluster.hasSuccessor();
        matchmaker.restrictIntake(hasSuccessor ? Matchmaker.Intake.DRAINING : Matchmaker.Intake.CLOSED);
        if (hasSuccessor) roomMoves.moveIdleRooms();
        else matches.discardWaiting();
    }

    /** Interrupts and records the matches that are left, while their players can still be told, and then stops. */
    @Override
    public void close() {
        matchmaker.restrictIntake(Matchmaker.Intake.CLOSED);
        matches.close();
        roomMoves.moveIdleRooms();
        cluster.announceNow();
        parts.close();
    }
}
