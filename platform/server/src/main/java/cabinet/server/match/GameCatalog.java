package cabinet.server.match;

import cabinet.engine.Resources;
import cabinet.engine.rules.Game;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The game types that new matches can be made of. Any thread may call; only {@link #installed} and {@link Lease#define} may block. */
public interface GameCatalog {
    /** An immutable snapshot. */
    List<GameVersion> gameVersions();

    default Optional<GameVersion> gameVersion(String gameType) {
        return gameVersions().stream()
                .filter(gameVersion -> gameVersion.gameType().equals(gameType))
                .findFirst();
    }

    /** Keeps the version loaded for one match. Empty if it is no longer offered. */
    Optional<Lease> lease(GameVersion gameVersion);

    /** A version whose files are still kept, whether or not it is offered. */
    Optional<Installed> installed(String hash, String gameType);

    /** A version for a match that began on it. */
    record Installed(GameVersion gameVersion, Supplier<Lease> lease) {}

    /** The host could not fetch or unpack a version, which is no fault of the game. */
    final class NotLoaded extends RuntimeException {
        private static final long serialVersionUID = 1;

        public NotLoaded(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** One match's hold on a version. */
    interface Lease {
        /**
         * Runs the plugin's {@code define}, on the match's thread. Throws if it declares other rules than at install.
         */
        Game define(Resources resources, long seed);

        /** Told at most once, before {@link #release}, if the plugin's code ended the match. */
        void failed(Fault fault);

        void release();
    }
}
