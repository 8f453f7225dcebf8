package cabinet.server.modding;

import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.SavedField;
import cabinet.engine.rules.Setting;
import cabinet.server.match.GameVersion;
import cabinet.server.registry.Registry;
import cabinet.server.registry.RegistryChange;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Installs a project anew whenever it is saved. It goes through the registry, so what loads here installs anywhere. */
final class Reloader {
    /** Polling, because the JDK's own watcher takes up to 10 s on macOS. */
    private static final int POLL_MILLIS = 100;

    /** A game type, as the page needs it. */
    record Playable(
            String id,
            String name,
            int fewestWithBots,
            int minPlayers,
            int maxPlayers,
            List<Setting> roomOptions,
            List<SavedField> saves) {
        static Playable of(GameVersion gameVersion) {
            GameInfo info = gameVersion.info();
            int fewest = info.canStart(1, true) ? 1 : info.minPlayers();
            return new Playable(
                    info.id(),
                    info.schema().name(),
                    fewest,
                    info.minPlayers(),
                    info.maxPlayers(),
                    info.roomOptions(),
                    info.saves());
        }
    }

    /**
     * The last save that loaded, and how those since have fared.
     *
     * @param loadedAt tells the page when to start a new match, even a page that has outlived the last run
     * @param debugged whether a breakpoint may keep the match silent for any time
     */
    record Build(
            long loadedAt,
            List<Playable> gameTypes,
            boolean building,
            @Nullable String error,
            boolean debugged) {}

    private final Project project;
    private final PrintWriter out;
    private final boolean debugged;
    private volatile Build build;
    private Set<String> tried = Set.of();
    private String hash = "";

    Reloader(Project project, boolean debugged, PrintWriter out) {
        this.debugged = debugged;
        this.build = new Build(0, List.of(), true, null, debugged);
        this.project = project;
        this.out = out;
    }

    /** For any thread. */
    Build build() {
        return build;
    }

    /** Returns only by being interrupted. */
    void watch(Registry registry) throws InterruptedException {
        Set<String> seen = tried;
        while (true) {
            Thread.sleep(POLL_MILLIS);
            Set<String> now = fingerprint();
            // Twice the same, so that a file is not read half written.
            if (now.equals(seen) && !now.equals(tried)) load(registry);
            // A registry disables a version that keeps crashing, but its author wants to see the crash again.
            else if (build.error == null && offered(registry).isEmpty()) install(registry, build.loadedAt);
            seen = now;
        }
    }

    void load(Registry registry) {
        tried = fingerprint();
        install(registry, System.currentTimeMillis());
    }

    private void install(Registry registry, long at) {
        long began = System.nanoTime();
        build = new Build(build.loadedAt, build.gameTypes, true, null, debugged);
        try {
            RegistryChange change = project.withBuild(registry::reinstall);
            hash = change.hash();
            build = new Build(at, offered(registry), false, null, debugged);
            out.printf("Loaded %s in %d ms%n", change.plugin(), (System.nanoTime() - began) / 1_000_000);
        } catch (IOException | RuntimeException e) {
            String error = "Not loaded: " + Objects.requireNonNullElse(e.getMessage(), e.toString());
            build = new Build(build.loadedAt, build.gameTypes, false, error, debugged);
            out.println(error);
        }
        out.flush();
    }

    private List<Playable> offered(Registry registry) {
        return registry.gameVersions().stream()
                .filter(gameVersion -> gameVersion.hash().equals(hash))
                .map(Playable::of)
                .toList();
    }

    private Set<String> fingerprint() {
        try {
            return project.fingerprint();
        } catch (IOException e) {
            // An editor that saves by renaming takes a file away for a moment. If it lasts, the build reports it.
            return Set.of();
        }
    }
}
