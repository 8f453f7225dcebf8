package cabinet.server.registry;

import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import cabinet.server.match.Fault;
import cabinet.server.match.GameCatalog.Lease;
import cabinet.server.match.GameCatalog.NotLoaded;
import cabinet.server.match.GameVersion;
import cabinet.server.plugin.LoadedPlugin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The versions that this host offers or still runs. A version's code is loaded by its first match, and unloaded once
 * it is neither offered nor played. This object's lock guards the counts; no plugin code or I/O runs under it.
 */
final class LoadedVersions {
    /** Hears of each match that a version ended, on that match's thread or the watchdog's. It must not block. */
    @FunctionalInterface
    interface FaultListener {
        void failed(PluginVersion version, Fault fault, @Nullable String disabledBecause);
    }

    private static final int RECENT_MATCHES = 5;
    private static final int CRASHES_TO_DISABLE = 3;

    private final PluginFiles pluginFiles;
    private final FaultListener faultListener;
    private final Map<String, LoadedVersion> offered = new HashMap<>();

    /** Those that are offered or played. */
    private final Map<String, LoadedVersion> held = new HashMap<>();

    /** Disabled here, ahead of the database. */
    private final Set<String> halted = new HashSet<>();

    private volatile List<GameVersion> gameVersions = List.of();

    LoadedVersions(PluginFiles pluginFiles, FaultListener faultListener) {
        this.pluginFiles = pluginFiles;
        this.faultListener = faultListener;
    }

    List<GameVersion> gameVersions() {
        return gameVersions;
    }

    synchronized Optional<Lease> lease(GameVersion gameVersion) {
        return Optional.ofNullable(offered.get(gameVersion.hash()))
                .map(loaded -> lease(loaded.version, gameVersion.gameType()));
    }

    /** Whether or not the version is offered. */
    synchronized Lease lease(PluginVersion version, String gameType) {
        return new MatchLease(hold(version), gameType);
    }

    /** Offers these versions and no others. */
    synchronized void offer(List<PluginVersion> versions) {
        Map<String, LoadedVersion> withdrawn = new HashMap<>(offered);
        List<PluginVersion> sound = versions.stream()
                .filter(version -> !halted.contains(version.hash()))
                .toList();
        for (PluginVersion version : sound) {
            if (withdrawn.remove(version.hash()) == null) offered.put(version.hash(), hold(version));
        }
        gameVersions = sound.stream()
                .flatMap(version -> version.gameVersions().stream())
                .toList();
        withdrawn.keySet().forEach(this::withdraw);
    }

    /** Leaves it to the database again whether this version is offered. */
    synchronized void endHalt(String hash) {
        halted.remove(hash);
    }

    private LoadedVersion hold(PluginVersion version) {
        LoadedVersion loaded = held.computeIfAbsent(version.hash(), hash -> new LoadedVersion(version));
        loaded.holds++;
        return loaded;
    }

    private void halt(String hash) {
        halted.add(hash);
        gameVersions =
                gameVersions.stream().filter(each -> !each.hash().equals(hash)).toList();
        withdraw(hash);
    }

    private void withdraw(String hash) {
        LoadedVersion loaded = offered.remove(hash);
        if (loaded == null) return;
        // One that is enabled again starts with a clean slate.
        loaded.crashes = 0;
        loaded.release();
    }

    private final class LoadedVersion {
        private final PluginVersion version;
        private final Object loading = new Object();
        private volatile @Nullable LoadedPlugin plugin;

        /** Its matches, and one for being offered. */
        private int holds;

        /** A bit for each of the last matches to end, set if it crashed. */
        private int crashes;

        LoadedVersion(PluginVersion version) {
            this.version = version;
        }

        LoadedPlugin plugin() {
            synchronized (loading) {
                try {
                    if (plugin == null) plugin = pluginFiles.load(version.hash());
                } catch (IOException e) {
                    throw new NotLoaded(e);
                } catch (UncheckedIOException e) {
                    throw new NotLoaded(Objects.requireNonNull(e.getCause()));
                }
                return plugin;
            }
        }

        /** Returns how many of the recent matches crashed. */
        int count(boolean crashed) {
            crashes = (crashes << 1 | (crashed ? 1 : 0)) & ((1 << RECENT_MATCHES) - 1);
            return Integer.bitCount(crashes);
        }

        void release() {
            LoadedPlugin code = plugin;
            if (--holds > 0) return;
            held.remove(version.hash());
            if (code == null) return;
            // Stopping is the plugin's code, which may never return.
            Thread unloader = new Thread(code::close, "plugin-unloader");
            unloader.setDaemon(true);
            unloader.start();
        }
    }

    private final class MatchLease implements Lease {
        private final LoadedVersion loaded;
        private final int index;
        private boolean crashed;

        MatchLease(LoadedVersion loaded, String gameType) {
            this.loaded = loaded;
            this.index = loaded.version.declared().ids().indexOf(gameType);
        }

        @Override
        public Game define(Resources resources, long seed) {
            LoadedPlugin plugin = loaded.plugin();
            Game game = plugin.define(plugin.gameTypes().get(index), resources, seed);
            if (loaded.version.declared().agreesWith(index, game.info())) return game;
            throw new IllegalStateException("define() declared other rules than at install; it must not vary");
        }

        @Override
        public void failed(Fault fault) {
            String reason = null;
            synchronized (LoadedVersions.this) {
                crashed = true;
                if (!fault.external() && loaded.count(true) >= CRASHES_TO_DISABLE) {
                    reason = "%d of its last %d matches crashed, the latest with %s"
                            .formatted(CRASHES_TO_DISABLE, RECENT_MATCHES, fault.summary());
                }
                if (fault.stuck()) {
                    reason = fault.summary()
                            + "; Java cannot stop a thread, so only a restart of the host is sure to end it";
                }
                if (reason != null) halt(loaded.version.hash());
            }
            faultListener.failed(loaded.version, fault, reason);
        }

        @Override
        public void release() {
            synchronized (LoadedVersions.this) {
                if (!crashed) loaded.count(false);
                loaded.release();
            }
        }
    }
}
