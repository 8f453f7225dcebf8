package cabinet.server.registry;

import cabinet.server.match.GameVersion;
import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One version of a plugin, as the database has it.
 *
 * @param current whether it is the one that its plugin offers, if enabled
 * @param enabled whether the operator lets its plugin be played
 * @param disabledBecause why the host itself stopped offering it
 */
record PluginVersion(
        String plugin,
        String version,
        String hash,
        String description,
        DeclaredGameTypes declared,
        Source source,
        Instant installedAt,
        boolean current,
        boolean enabled,
        @Nullable String disabledBecause,
        boolean removed) {

    enum State {
        CURRENT,
        STANDBY,
        DISABLED,
        REMOVED;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Which way a version came in. */
    enum Source {
        BUNDLED,
        UPLOAD,
        DROP_FOLDER,
        DEV;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    State state() {
        if (removed) return State.REMOVED;
        if (disabledBecause != null || (current && !enabled)) return State.DISABLED;
        return current ? State.CURRENT : State.STANDBY;
    }

    List<GameVersion> gameVersions() {
        return declared.gameTypes().stream()
                .map(info -> new GameVersion(plugin, version, hash, info))
                .toList();
    }

    @Override
    public String toString() {
        return plugin + " " + version;
    }
}
