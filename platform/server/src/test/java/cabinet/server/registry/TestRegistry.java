package cabinet.server.registry;

import cabinet.engine.Resources;
import cabinet.script.ScriptSettings;
import cabinet.server.admin.AuditLog;
import cabinet.server.cluster.Cluster;
import cabinet.server.cluster.Signals;
import cabinet.server.match.GameCatalog;
import cabinet.server.plugin.TestPlugin;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.JarResources;
import cabinet.server.storage.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.IOFunction;

/** A registry on a real database and store, with no host around it and a clock that only the test moves. */
final class TestRegistry implements AutoCloseable {
    static final Signals NO_OTHER_HOST =
            Cluster.alone("only", InstantSource.system()).signals();

    final DataFolder folder;
    final Database database;
    final BlobStore store;
    final AuditLog audit;
    final Registry registry;
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

    TestRegistry(TestDatabase engine, Path data) throws IOException {
        this(engine, data, store -> store, NO_OTHER_HOST);
    }

    TestRegistry(TestDatabase engine, Path data, UnaryOperator<BlobStore> around, Signals signals) throws IOException {
        folder = new DataFolder(data);
        database = engine.open(folder);
        store = around.apply(database.store(folder));
        audit = new AuditLog(database, () -> now);
        registry = another(folder, signals);
    }

    /** The registry of a further host on the same database and store. */
    Registry another(DataFolder own, Signals signals) throws IOException {
        return new Registry(
                database,
                new PluginFiles(store, own, ScriptSettings.DEFAULT),
                signals,
                audit,
                game -> Optional.empty(),
                () -> now);
    }

    void skip(Duration time) {
        now = now.plus(time);
    }

    RegistryChange install(String id, String version) throws IOException {
        return install(TestPlugin.java(id, version));
    }

    RegistryChange install(TestPlugin plugin) throws IOException {
        return registry.install(plugin.saveIn(folder.root()), PluginVersion.Source.UPLOAD);
    }

    /** As a start of a Cabinet that comes with this plugin does. */
    void bundle(TestPlugin plugin) {
        new BundledGames(registry, audit, new JarResources()).install("game.jar", plugin.zip());
    }

    RegistryChange change(IOFunction<RegistryTransaction, RegistryChange> change) throws IOException {
        return registry.change(change);
    }

    /** Such as "a 1.0". */
    List<String> offered() {
        return offeredBy(registry);
    }

    static List<String> offeredBy(Registry registry) {
        return registry.gameVersions().stream()
                .map(gameVersion -> gameVersion.gameType() + " " + gameVersion.version())
                .toList();
    }

    /** Such as "a 1.0 current". */
    List<String> installed() {
        return registry.snapshot().versions().stream()
                .filter(version -> !version.removed())
                .map(version -> version + " " + version.state().label())
                .toList();
    }

    List<String> audited() {
        return database.jdbi()
                .withHandle(sql -> sql.select("SELECT action FROM audit_entry ORDER BY id")
                        .mapTo(String.class)
                        .list());
    }

    /** Loads the offered version's code, as a match would, and returns its hash. */
    String define(String gameType) {
        var gameVersion = registry.gameVersion(gameType).orElseThrow();
        GameCatalog.Lease lease = registry.lease(gameVersion).orElseThrow();
        try (Resources resources = new Resources()) {
            lease.define(resources, 1);
            return gameVersion.hash();
        } finally {
            lease.release();
        }
    }

    @Override
    public void close() throws IOException {
        registry.close();
        registry.pluginFiles.close();
        database.close();
        folder.close();
    }
}
