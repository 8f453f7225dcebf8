package cabinet.server.registry;

import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import cabinet.server.match.Fault;
import cabinet.server.match.GameCatalog;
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
final class Residents implements GameCatalog {
    /** Hears of each match that a version ended, on that match's thread or the watchdog's. It must not block. */
    @FunctionalInterface
    interface Witness {
        void failed(Version version, Fault fault, @Nullable String disabledBecause);
    }

    private static final int RECENT_MATCHES = 5;
    private static final int CRASHES_TO_DISABLE = 3;

    private final Artifacts artifacts;
    private final Witness witness;
    private final Map<String, Resident> offered = new HashMap<>();

    /** Disabled here, ahead of the database. */
    private final Set<String> halted = new HashSet<>();

    private volatile List<GameVersion> gameVersions = List.of();

    Residents(Artifacts artifacts, Witness witness) {
        this.artifacts = artifacts;
        this.witness = witness;
    }

    @Override
    public List<GameVersion> gameVersions() {
        return gameVersions;
    }

    @Override
    public synchronized Optional<Lease> lease(GameVersion gameVersion) {
        return Optional.ofNullable(offered.get(gameVersion.hash()))
                .map(resident -> new Hold(resident, gameVersion.gameType()));
    }

    /** Offers these versions and no others. */
    synchronized void offer(List<Version> versions) {
        Map<String, Resident> withdrawn = new HashMap<>(offered);
        List<Version> sound = versions.stream()
                .filter(version -> !halted.contains(version.hash()))
                .toList();
        for (Version version : sound) {
            if (withdrawn.remove(version.hash()) == null) offered.put(version.hash(), new Resident(version));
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

    private void halt(String hash) {
        halted.add(hash);
        gameVersions =
                gameVersions.stream().filter(each -> !each.hash().equals(hash)).toList();
        withdraw(hash);
    }

    private void withdraw(String hash) {
        Resident resident = offered.remove(hash);
        if (resident != null) resident.letGo();
    }

    private final class Resident {
        private final Version version;
        private final Object loading = new Object();
        private volatile @Nullable LoadedPlugin plugin;

        /** Its matches, and one for being offered. */
        private int holds = 1;

        /** A bit for each of the last matches to end, set if it crashed. */
        private int crashes;

        Resident(Version version) {
            this.version = version;
        }

        LoadedPlugin plugin() {
            synchronized (loading) {
                try {
                    if (plugin == null) plugin = artifacts.load(version.hash());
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

        void letGo() {
            LoadedPlugin loaded = plugin;
            if (--holds > 0 || loaded == null) return;
            // Stopping is the plugin's code, which may never return.
            Thread unloader = new Thread(loaded::close, "plugin-unloader");
            unloader.setDaemon(true);
            unloader.start();
        }
    }

    private final class Hold implements Lease {
        private final Resident resident;
        private final int index;
        private boolean crashed;

        Hold(Resident resident, String gameType) {
            this.resident = resident;
            this.index = resident.version.declared().ids().indexOf(gameType);
            resident.holds++;
        }

        @Override
        public Game define(Resources resources) {
            LoadedPlugin plugin = resident.plugin();
            Game game = plugin.define(plugin.gameTypes().get(index), resources);
            if (resident.version.declared().agreesWith(index, game.info())) return game;
            throw new IllegalStateException("define() declared other rules than at install; it must not vary");
        }

        @Override
        public void failed(Fault fault) {
            String reason = null;
            synchronized (Residents.this) {
                crashed = true;
                if (!fault.external() && resident.count(true) >= CRASHES_TO_DISABLE) {
                    reason = "%d of its last %d matches crashed, the latest with %s"
                            .formatted(CRASHES_TO_DISABLE, RECENT_MATCHES, fault.summary());
                }
                if (fault.stuck()) {
                    reason = fault.summary()
                            + "; Java cannot stop a thread, so only a restart of the host is sure to end it";
                }
                if (reason != null) halt(resident.version.hash());
            }
            witness.failed(resident.version, fault, reason);
        }

        @Override
        public void release() {
            synchronized (Residents.this) {
                if (!crashed) resident.count(false);
                resident.letGo();
            }
        }
    }
}
