package cabinet.server.registry;

import cabinet.server.background.BackgroundThread;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Deletes the files of removed versions that nothing needs any more, and those of installs that never finished. */
public final class PluginFileCleaner implements AutoCloseable {
    private static final Duration EVERY = Duration.ofHours(1);

    private final Registry registry;
    private final Predicate<String> needed;
    private final BackgroundThread thread = new BackgroundThread("plugin-cleaner");

    /** @param needed whether a replay or a journal names the version with this hash; it may block */
    public PluginFileCleaner(Registry registry, Predicate<String> needed) {
        this.registry = registry;
        this.needed = needed;
        thread.soon(this::clean);
        thread.every(EVERY, this::clean);
    }

    void clean() throws IOException {
        Instant longAgo = registry.read(RegistryRows::now).minus(Registry.REMOVED_VERSIONS_LINGER);
        List<String> unneeded = registry.read(rows -> rows.removedBefore(longAgo)).stream()
                .filter(needed.negate())
                .toList();
        for (String hash : unneeded) {
            registry.change(transaction -> {
                transaction.rows().forgetIfRemovedBefore(hash, longAgo);
                return hash;
            });
        }
        // In a turn of its own: the rows are gone for good by now, and no install is between its file and its row.
        registry.change(transaction -> {
            registry.pluginFiles.deleteAllBut(transaction.rows().hashes());
            return unneeded;
        });
    }

    @Override
    public void close() {
        thread.close();
    }
}
