package cabinet.server.registry;

import cabinet.engine.rules.GameInfo;
import cabinet.server.admin.AuditLog;
import cabinet.server.background.BackgroundThread;
import cabinet.server.cluster.Signals;
import cabinet.server.identity.NameRedactor;
import cabinet.server.match.Fault;
import cabinet.server.match.GameCatalog;
import cabinet.server.match.GameVersion;
import cabinet.server.plugin.PluginPacker;
import cabinet.server.plugin.PluginRefusal;
import cabinet.server.plugin.PluginTrial;
import cabinet.server.plugin.PluginTrial.Findings;
import cabinet.server.registry.PluginVersion.Source;
import cabinet.server.registry.PluginVersion.State;
import cabinet.server.storage.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The installed plugins. The database is the truth: each change is one transaction, after which this host and the
 * others read it all again. Listing and leasing the offered versions never blocks; the rest does.
 */
public final class Registry implements GameCatalog, AutoCloseable {
    /** What was last read. Versions are by plugin, and then newest first. */
    record Snapshot(List<PluginVersion> versions, List<RegistryRows.Failure> failures) {}

    /** Longer than any match can wait and last on any host, unless it sleeps: then its journal keeps its version. */
    static final Duration REMOVED_VERSIONS_LINGER = Duration.ofHours(6);

    private static final Logger LOG = LoggerFactory.getLogger(Registry.class);
    private static final String TOPIC = "registry";

    final PluginFiles pluginFiles;
    final ViewErrors viewErrors;
    private final Database database;
    private final Signals signals;
    private final AuditLog audit;
    private final InstantSource clock;
    private final Function<GameInfo, Optional<String>> survey;
    private final LoadedVersions loadedVersions;
    private final BackgroundThread faults = new BackgroundThread("plugin-faults");
    private volatile Snapshot snapshot = new Snapshot(List.of(), List.of());

    public Registry(
            Database database,
            PluginFiles pluginFiles,
            Signals signals,
            AuditLog audit,
            Function<GameInfo, Optional<String>> survey,
            InstantSource clock) {
        this.survey = survey;
        this.database = database;
        this.pluginFiles = pluginFiles;
        this.signals = signals;
        this.audit = audit;
        this.clock = clock;
        this.viewErrors = new ViewErrors(database, signals, clock);
        this.loadedVersions = new LoadedVersions(
                pluginFiles, (version, fault, reason) -> faults.soon(() -> recordFault(version, fault, reason)));
        signals.on(TOPIC, this::refresh);
        refresh();
    }

    @Override
    public List<GameVersion> gameVersions() {
        return loadedVersions.gameVersions();
    }

    @Override
    public Optional<Lease> lease(GameVersion gameVersion) {
        return loadedVersions.lease(gameVersion);
    }

    @Override
    public Optional<Installed> installed(String hash, String gameType) {
        return version(hash)
                .flatMap(version -> version.gameVersions().stream()
                        .filter(game -> game.gameType().equals(gameType))
                        .findFirst()
                        .map(game -> new Installed(game, () -> loadedVersions.lease(version, gameType))));
    }

    /** Brings memory in line with the database. */
    public synchronized void refresh() {
        snapshot =
                read(rows -> new Snapshot(rows.versions(rows.now().minus(REMOVED_VERSIONS_LINGER)), rows.failures()));
        List<PluginVersion> current = snapshot.versions().stream()
                .filter(version -> version.state() == State.CURRENT)
                .toList();
        current.forEach(version -> pluginFiles.prefetch(version.hash()));
        loadedVersions.offer(current);
        viewErrors.refresh();
    }

    /**
     * Installs a jar, zip or folder in place of whatever has its version number, for someone who is working on it.
     * No route leads here.
     *
     * @throws PluginRefusal as any install does
     */
    public RegistryChange reinstall(Path source) throws IOException {
        return pluginFiles.withTemporary(file -> {
            PluginPacker.pack(source, file);
            return install(file, Source.DEV);
        });
    }

    /** Takes erased names out of what is kept of the games' faults and their views' errors. */
    public void redact(NameRedactor names) {
        FaultRedaction.redact(names, database.jdbi());
        viewErrors.redact(names);
        signals.send(TOPIC);
        refresh();
    }

    @Override
    public void close() {
        faults.close();
        loadedVersions.offer(List.of());
    }

    /** Checks, tries and installs a file that nobody else will change meanwhile. */
    RegistryChange install(Path file, Source source) throws IOException {
        PluginPacker.checkPackedSize(Files.size(file));
        String hash = PluginFiles.hashOf(file);
        Optional<PluginVersion> known = read(rows -> rows.version(hash)).filter(version -> !version.removed());
        if (known.isPresent() && source != Source.DEV) {
            pluginFiles.keep(hash, file);
            return RegistryTransaction.alreadyInstalled(known.get());
        }
        Findings findings = PluginTrial.play(pluginFiles.loader(), file);
        return surveyed(change(transaction -> {
            RegistryChange change = transaction.install(hash, findings, source);
            // Before the commit, so that no row is ever without its file.
            pluginFiles.keep(hash, file);
            return change;
        }));
    }

    /** Adds to its message what the version that has become current finds in people's saved data. */
    RegistryChange surveyed(RegistryChange change) {
        if (!change.changed()) return change;
        return change.noting(read(rows -> rows.version(change.hash())).stream()
                .flatMap(version -> version.declared().gameTypes().stream())
                .flatMap(game -> survey.apply(game).stream())
                .toList());
    }

    /** Makes one change, whole or not at all. The lock spares this host's threads the database's lock timeout. */
    synchronized <T> T change(IOFunction<RegistryTransaction, T> change) throws IOException {
        T result = database.jdbi().inTransaction(sql -> {
            RegistryRows rows = new RegistryRows(sql, clock.instant());
            rows.takeTurn();
            return change.apply(new RegistryTransaction(rows));
        });
        signals.send(TOPIC);
        refresh();
        return result;
    }

    <T> T read(Function<RegistryRows, T> query) {
        return database.jdbi().withHandle(sql -> query.apply(new RegistryRows(sql, clock.instant())));
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** Any version whose files are still kept, even one removed long ago or installed by another host just now. */
    Optional<PluginVersion> version(String hash) {
        if (!hash.matches("[0-9a-f]{64}")) return Optional.empty();
        return snapshot.versions().stream()
                .filter(version -> version.hash().equals(hash))
                .findFirst()
                .or(() -> read(rows -> rows.version(hash)));
    }

    private synchronized void recordFault(PluginVersion version, Fault fault, @Nullable String reason)
            throws IOException {
        boolean disabledNow;
        try {
            disabledNow = change(transaction -> transaction.recordFault(version.hash(), fault, reason));
        } finally {
            // Even if the database failed, or no admin could ever enable it again.
            if (reason != null) loadedVersions.endHalt(version.hash());
        }
        if (!disabledNow) return;
        LOG.warn("Disabled {}: {}", version, reason);
        audit.record("host", "Disabled " + version + ": " + reason);
    }
}
