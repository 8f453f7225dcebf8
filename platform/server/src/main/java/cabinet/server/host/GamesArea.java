package cabinet.server.host;

import cabinet.server.history.History;
import cabinet.server.history.ResultListener;
import cabinet.server.journal.Journals;
import cabinet.server.plugin.Descriptor;
import cabinet.server.registry.BundledGames;
import cabinet.server.registry.DropFolder;
import cabinet.server.registry.DroppedFiles;
import cabinet.server.registry.PluginFileCleaner;
import cabinet.server.registry.PluginFiles;
import cabinet.server.registry.Registry;
import cabinet.server.replay.Replays;
import cabinet.server.saves.Saves;
import cabinet.server.storage.JarResources;
import cabinet.server.webhook.Deliveries;
import cabinet.server.webhook.WebhookSender;
import cabinet.server.webhook.WebhookTarget;
import java.io.IOException;

/** The installed games, and the record of what was played with them. */
final class GamesArea {
    final PluginFiles files;
    final Saves saves;
    final Registry registry;
    final DroppedFiles droppedFiles;
    final History history;
    final Deliveries deliveries;
    final Replays replays;
    final Journals journals;

    GamesArea(HostSettings settings, StorageArea storage, Clocks clocks, ShutdownStack shutdown) throws IOException {
        saves = shutdown.add(new Saves(storage.database, storage.folder, storage.lease));
        files = shutdown.add(new PluginFiles(storage.store, storage.folder, settings.scripts()));
        registry = shutdown.add(new Registry(
                storage.database, files, storage.cluster.signals(), storage.auditLog, saves::survey, clocks.wall()));
        // On a node with an older API their matches would crash, and so disable them everywhere.
        storage.cluster.onceAllNodesHave(
                Descriptor.API_VERSION, new BundledGames(registry, storage.auditLog, new JarResources())::installAll);
        droppedFiles = new DroppedFiles(storage.database, storage.folder.node());
        shutdown.add(new DropFolder(settings.plugins(), registry, droppedFiles, storage.auditLog, clocks.nanos()));

        WebhookTarget webhook = settings.site().webhook();
        history = shutdown.add(
                new History(storage.database, storage.folder, webhook == null ? ResultListener.NONE : Deliveries::add));
        deliveries = new Deliveries(storage.database);
        if (webhook != null) shutdown.add(new WebhookSender(webhook, deliveries, history::storedResult, clocks.wall()));
        replays = shutdown.add(new Replays(storage.database, storage.store, storage.folder, clocks.wall()));
        journals = shutdown.add(
                new Journals(storage.database, storage.store, storage.folder, storage.lease, clocks.wall()));
        shutdown.add(new PluginFileCleaner(registry, hash -> journals.names(hash) || replays.names(hash)));
    }
}
