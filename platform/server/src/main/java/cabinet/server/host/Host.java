package cabinet.server.host;

import cabinet.server.admin.AdminPages;
import cabinet.server.admin.AdminToken;
import cabinet.server.admin.Audit;
import cabinet.server.admin.Guard;
import cabinet.server.admin.Sessions;
import cabinet.server.backup.Backup;
import cabinet.server.backup.BackupRoutes;
import cabinet.server.console.BanRoutes;
import cabinet.server.console.Bans;
import cabinet.server.console.ConsoleRoutes;
import cabinet.server.console.ErasureRoutes;
import cabinet.server.console.Monitor;
import cabinet.server.history.History;
import cabinet.server.history.HistoryRoutes;
import cabinet.server.history.PlayerRoutes;
import cabinet.server.http.Callers;
import cabinet.server.http.Feeds;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.lobby.AddressLimits;
import cabinet.server.lobby.Addresses;
import cabinet.server.lobby.Capacity;
import cabinet.server.lobby.Guests;
import cabinet.server.lobby.LobbyRoutes;
import cabinet.server.lobby.Matchmaker;
import cabinet.server.lobby.RoomRoutes;
import cabinet.server.lobby.Rooms;
import cabinet.server.lobby.Tables;
import cabinet.server.match.GameIds;
import cabinet.server.match.Matches;
import cabinet.server.match.Venue;
import cabinet.server.registry.Artifacts;
import cabinet.server.registry.Bundled;
import cabinet.server.registry.DropFolder;
import cabinet.server.registry.DroppedFiles;
import cabinet.server.registry.GameFileRoutes;
import cabinet.server.registry.PluginRoutes;
import cabinet.server.registry.Registry;
import cabinet.server.registry.Sweeper;
import cabinet.server.replay.ReplayRoutes;
import cabinet.server.replay.Replays;
import cabinet.server.seat.Door;
import cabinet.server.seat.Drops;
import cabinet.server.seat.Tickets;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.FolderStore;
import cabinet.server.storage.Signals;
import cabinet.server.storage.Store;
import cabinet.server.transport.Couriers;
import cabinet.server.transport.UdpTransport;
import cabinet.server.transport.WebSocketTransport;
import cabinet.server.web.OwnFiles;
import cabinet.server.web.Pages;
import java.io.IOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** A running host. */
public final class Host implements AutoCloseable {
    private final Parts parts;
    private final Registry registry;
    private final Matches matches;
    private final Matchmaker matchmaker;
    private final Drops drops = new Drops();
    private final UdpTransport udp;
    private final WebSocketTransport webSockets;
    private final WebServer web;

    private Host(Settings settings, LongSupplier nanos, Function<Host, List<Routes>> extraRoutes, Parts parts)
            throws IOException {
        this.parts = parts;
        InstantSource clock = InstantSource.system();
        OwnFiles ownFiles = new OwnFiles();
        Callers callers = new Callers(settings.trustedProxies(), settings.publicUrl());
        List<Routes> routes = new ArrayList<>();

        DataFolder folder = parts.add(new DataFolder(settings.data()));
        Database database = parts.add(Database.embedded(folder));
        Store store = FolderStore.in(folder);
        AdminToken adminToken = new AdminToken(settings.adminToken(), folder);
        Audit audit = new Audit(database, clock);
        Guard guard = new Guard(adminToken, new Sessions(database, adminToken, clock), audit, callers, nanos);
        routes.addAll(List.of(guard, audit, new AdminPages(ownFiles)));

        Artifacts artifacts = parts.add(new Artifacts(store, folder));
        registry = parts.add(new Registry(database, artifacts, Signals.ALONE, audit, clock));
        new Bundled(registry, audit, ownFiles).installAll();
        DroppedFiles dropped = new DroppedFiles(database, folder.node());
        parts.add(new DropFolder(settings.plugins(), registry, dropped, audit, nanos));
        routes.add(new GameFileRoutes(registry));

        History history = parts.add(new History(database, folder));
        PlayerRoutes results = new PlayerRoutes(history, guard::hasToken);
        routes.addAll(List.of(results, new HistoryRoutes(history)));

        Replays replays = parts.add(new Replays(database, store, folder, clock));
        routes.add(new ReplayRoutes(replays, results, audit));
        parts.add(new Sweeper(registry, replays::names));

        Tickets tickets = new Tickets(nanos);
        GameIds gameIds = new GameIds();
        Door door = new Door(gameIds::seatsOf, tickets, drops, nanos);
        udp = parts.add(new UdpTransport(settings.udp(), door));
        webSockets = parts.add(new WebSocketTransport(door));
        routes.add(webSockets);
        Couriers couriers = new Couriers(udp, webSockets.players(), webSockets.spectators());
        matches = parts.add(new Matches(
                gameIds, new Venue(replays.recorder().beside(history), couriers, tickets, drops, clock, nanos)));

        Monitor monitor = parts.add(new Monitor(folder.node(), matches, drops, history, replays, clock));
        Bans bans = new Bans(database, Signals.ALONE, matches, clock);
        routes.add(new ConsoleRoutes(monitor::figures, matches, audit));
        routes.addAll(List.of(new BanRoutes(bans, audit), new ErasureRoutes(history, replays, matches, audit)));
        routes.add(new BackupRoutes(new Backup(database, store), history, replays, audit));

        Feeds feeds = parts.add(new Feeds());
        Guests guests = new Guests(callers, guard::hasToken);
        Addresses addresses = new Addresses(callers, settings.http().getAddress(), udp.address());
        matchmaker =
                new Matchmaker(registry, matches, List.of(bans, new AddressLimits(matches), new Capacity(matches)));
        Tables tables = new Tables(registry, matches);
        routes.add(new LobbyRoutes(tables, matchmaker, matches, tickets, guests, addresses, feeds));
        routes.add(new RoomRoutes(new Rooms(matchmaker, nanos), guests, addresses, feeds, history::result));
        routes.add(new PluginRoutes(registry, dropped, matches::runningOn, audit, feeds));
        routes.add(new Pages(ownFiles));

        routes.addAll(extraRoutes.apply(this));
        web = parts.add(new WebServer(settings.http(), routes));
    }

    /** Returns once games can be joined. A failure's message names its cause and the fix. */
    public static Host start(Settings settings) throws IOException {
        return start(settings, System::nanoTime, host -> List.of());
    }

    /**
     * The same, for tests and tools.
     *
     * @param nanos the clock for reservations, rooms and rate limits
     * @param extraRoutes is handed the host with everything but its web server
     */
    public static Host start(Settings settings, LongSupplier nanos, Function<Host, List<Routes>> extraRoutes)
            throws IOException {
        Parts parts = new Parts();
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

    public int udpPort() {
        return udp.address().getPort();
    }

    public Registry registry() {
        return registry;
    }

    public Matches matches() {
        return matches;
    }

    public Drops drops() {
        return drops;
    }

    /** Takes no new players and discards waiting matches. Running ones go on. */
    public void drain() {
        matchmaker.close();
        matches.discardWaiting();
    }

    /** Interrupts and records the matches that are left, while their players can still be told, and then stops. */
    @Override
    public void close() {
        drain();
        matches.close();
        webSockets.close();
        parts.close();
    }
}
