package cabinet.server.registry;

import cabinet.server.background.BackgroundThread;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Deletes the files of removed versions that nothing needs any more, and those of installs that never finished. */
public final class Sweeper implements AutoCloseable {
    private static final Duration EVERY = Duration.ofHours(1);

    private final Registry registry;
    private final Predicate<String> needed;
    private final BackgroundThread thread = new BackgroundThread("plugin-sweeper");

    /** @param needed whether a replay names the version with this hash; it may block */
    public Sweeper(Registry registry, Predicate<String> needed) {
        this.registry = registry;
        this.needed = needed;
        thread.soon(this::sweep);
        thread.every(EVERY, this::sweep);
    }

    void sweep() throws IOException {
        Instant longAgo = registry.read(Ledger::now).minus(Registry.REMOVED_VERSIONS_LINGER);
        List<String> unneeded = registry.read(ledger -> ledger.removedBefore(longAgo)).stream()
                .filter(needed.negate())
                .toList();
        for (String hash : unneeded) {
            registry.change(changes -> {
                changes.ledger().forgetIfRemovedBefore(hash, longAgo);
                return hash;
            });
        }
        // In a turn of its own: the rows are gone for good by now, and no install is between its file and its row.
        registry.change(changes -> {
            registry.artifacts.deleteAllBut(changes.ledger().hashes());
            return unneeded;
        });
    }

    @Override
    public void close() {
        thread.close();
    }
}
