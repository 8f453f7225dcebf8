package cabinet.server.host;

import cabinet.server.cluster.RequestRouter;
import cabinet.server.http.Callers;
import cabinet.server.http.LiveFeeds;
import cabinet.server.http.Routes;
import cabinet.server.http.WebServer;
import cabinet.server.matchmaking.GroupSeater;
import cabinet.server.registry.GameFiles;
import cabinet.server.routes.AccountRoutes;
import cabinet.server.routes.AdminAuthRoutes;
import cabinet.server.routes.AdminPageRoutes;
import cabinet.server.routes.AdmissionReplies;
import cabinet.server.routes.ArrangedMatchRoutes;
import cabinet.server.routes.BackupRoutes;
import cabinet.server.routes.BanRoutes;
import cabinet.server.routes.BoardRoutes;
import cabinet.server.routes.ChatReportRoutes;
import cabinet.server.routes.ClientRoutes;
import cabinet.server.routes.ConsoleRoutes;
import cabinet.server.routes.ErasureRoutes;
import cabinet.server.routes.GameFileRoutes;
import cabinet.server.routes.GameSocket;
import cabinet.server.routes.GroupRouter;
import cabinet.server.routes.GuestReader;
import cabinet.server.routes.HealthRoutes;
import cabinet.server.routes.HistoryRoutes;
import cabinet.server.routes.JournalRoutes;
import cabinet.server.routes.LobbyRoutes;
import cabinet.server.routes.OriginGuard;
import cabinet.server.routes.PageRoutes;
import cabinet.server.routes.PlayerAdminRoutes;
import cabinet.server.routes.PluginRoutes;
import cabinet.server.routes.ProfileRoutes;
import cabinet.server.routes.PublicAddresses;
import cabinet.server.routes.RankedRoutes;
import cabinet.server.routes.RejoinRoutes;
import cabinet.server.routes.ReplayRoutes;
import cabinet.server.routes.RequestAudit;
import cabinet.server.routes.ResultRoutes;
import cabinet.server.routes.RoomRoutes;
import cabinet.server.routes.ViewErrorRoutes;
import cabinet.server.routes.WebhookRoutes;
import cabinet.server.signin.SignInSettings;
import cabinet.server.signin.SiteTokens;
import cabinet.server.storage.JarResources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** The routes over the other areas, and the web server that answers with them. */
final class WebArea {
    final WebServer server;
    private final Areas areas;
    private final LongSupplier nanos;
    private final JarResources ownFiles = new JarResources();
    private final Callers callers;
    private final RequestAudit audit;
    private final AdminAuthRoutes adminAuth;
    private final RequestRouter router;
    private final LiveFeeds feeds;
    private final PublicAddresses addresses;
    private final ResultRoutes results;
    private final GuestReader guests;
    private final AdmissionReplies admissions;

    WebArea(HostSettings settings, Areas areas, List<Routes> extraRoutes, Clocks clocks, ShutdownStack shutdown)
            throws IOException {
        this.areas = areas;
        nanos = clocks.nanos();
        callers = new Callers(settings.trustedProxies(), settings.publicUrl(), settings.redisUrl() != null);
        audit = new RequestAudit(areas.storage().auditLog);
        adminAuth = new AdminAuthRoutes(areas.storage().adminToken, areas.admin().sessions, audit, callers, nanos);
        router = areas.storage().cluster.router(adminAuth::vouchFor, areas.lobby().matchmaker::waitingGameTypes);
        feeds = shutdown.add(new LiveFeeds());
        var origins = new OriginGuard(settings.site().origins(), callers, areas.storage().adminToken);
        var gameSocket = new GameSocket(areas.play().transports, origins);
        addresses = new PublicAddresses(
                callers, settings.http().getAddress(), areas.play().transports.udpAddress(), gameSocket);
        admissions = new AdmissionReplies(addresses, areas.storage().cluster);
        SignInSettings signIn = settings.site().signIn();
        guests = new GuestReader(
                callers,
                adminAuth::hasToken,
                areas.players().recognizer,
                shutdown.add(new SiteTokens(signIn)),
                new GuestReader.Entry(signIn.required(), settings.takesPlainUdp()));
        results = new ResultRoutes(areas.games().history, guests, adminAuth::hasToken, addresses, router);
        // These find out who is calling, before any other handler runs.
        List<Routes> routes = new ArrayList<>(List.of(router, origins, adminAuth, audit, guests));
        routes.addAll(forAdmins(settings.site()));
        routes.addAll(forPlayers(settings.site()));
        routes.addAll(extraRoutes);
        server = shutdown.add(new WebServer(settings.http(), callers, routes, gameSocket.handover()));
    }

    private List<Routes> forAdmins(SiteSettings site) {
        AdminArea admin = areas.admin();
        GamesArea games = areas.games();
        return List.of(
                new AdminPageRoutes(ownFiles),
                new PluginRoutes(admin.plugins, audit, feeds),
                new ConsoleRoutes(
                        admin.sampler::stats, areas.play().matches, areas.lobby().sleepers, guests, audit, router),
                new ArrangedMatchRoutes(
                        areas.lobby().rooms, areas.lobby().savedData, guests, admissions, audit, router),
                new BanRoutes(areas.lobby().bans, games.history, audit, router),
                new ChatReportRoutes(areas.lobby().chatReports, areas.play().tickets, audit, router, nanos),
                new PlayerAdminRoutes(areas.players().profiles, areas.players().accounts, audit),
                new ErasureRoutes(admin.erasures, areas.players().accounts, guests, audit, router, nanos),
                new HistoryRoutes(games.history, games.journals),
                new JournalRoutes(games.journals, audit),
                new WebhookRoutes(site.webhook(), games.deliveries, games.history, audit),
                new BackupRoutes(admin.backup, games.history, games.replays, games.journals, games.saves, audit));
    }

    private List<Routes> forPlayers(SiteSettings site) {
        LobbyArea lobby = areas.lobby();
        PlayArea play = areas.play();
        GameFiles gameFiles = new GameFiles(areas.games().registry);

        RejoinRoutes rejoins = new RejoinRoutes(
                play.matches,
                play.tickets,
                lobby.sleepers,
                areas.games().history,
                areas.games().saves,
                guests,
                admissions,
                router);
        PlayersArea players = areas.players();
        GroupRouter groups = new GroupRouter(new GroupSeater(lobby.matchmaker, lobby.savedData), router);
        return List.of(
                // Before the pages, whose folder has the package's URL.
                new ClientRoutes(ownFiles, lobby.matchmaker),
                new PageRoutes(ownFiles, site.origins()),
                new LobbyRoutes(
                        lobby.tables,
                        lobby.matchmaker,
                        lobby.savedData,
                        play.matches,
                        guests,
                        admissions,
                        feeds,
                        router),
                new RankedRoutes(lobby.ranked, groups, guests, router),
                rejoins,
                new RoomRoutes(
                        lobby.rooms,
                        guests,
                        admissions,
                        feeds,
                        router,
                        results,
                        rejoins,
                        lobby.savedData,
                        groups,
                        nanos),
                new AccountRoutes(players.accounts, players.profiles.sessions(), guests, nanos),
                new ProfileRoutes(players.profiles, guests, nanos),
                new BoardRoutes(areas.games().history.leaderboards(), players.boards, guests, nanos),
                new GameFileRoutes(gameFiles),
                new ViewErrorRoutes(gameFiles, callers, nanos),
                results,
                new ReplayRoutes(areas.games().replays, results, audit, router),
                new HealthRoutes(areas::trouble));
    }
}
