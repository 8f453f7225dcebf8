package cabinet.server.host;

import cabinet.server.admin.AdminSessions;
import cabinet.server.backup.Backup;
import cabinet.server.moderation.Erasures;
import cabinet.server.monitoring.StatsSampler;
import cabinet.server.registry.PluginAdmin;
import cabinet.server.registry.RunningVersions;
import cabinet.server.resume.JournalErasure;
import java.util.Optional;
import java.util.function.Supplier;

/** What admins see of the other areas, and can do across them. */
final class AdminArea {
    final AdminSessions sessions;
    final PluginAdmin plugins;
    final Erasures erasures;
    final Backup backup;
    final StatsSampler sampler;

    /** Why the host cannot keep its data, if it cannot. */
    final Supplier<Optional<String>> storageTrouble;

    AdminArea(
            StorageArea storage,
            GamesArea games,
            PlayersArea players,
            PlayArea play,
            LobbyArea lobby,
            Clocks clocks,
            ShutdownStack shutdown) {
        sessions = new AdminSessions(storage.database, storage.adminToken, clocks.wall());
        plugins =
                new PluginAdmin(games.registry, games.droppedFiles, new RunningVersions(play.matches, storage.cluster));
        erasures = new Erasures(
                storage.database,
                games.history,
                games.replays,
                new JournalErasure(lobby.resumer, games.journals),
                play.matches,
                games.registry,
                lobby.bans,
                lobby.chatReports,
                lobby.rooms,
                players.profiles);
        backup = new Backup(storage.database, storage.store);
        storageTrouble = () -> storage.trouble().or(games.history::trouble);
        sampler = shutdown.add(new StatsSampler(
                storage.folder.node(),
                play.matches,
                play.capacity,
                games.history,
                games.replays,
                storageTrouble,
                clocks.wall()));
    }
}
