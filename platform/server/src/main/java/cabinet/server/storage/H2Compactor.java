package cabinet.server.storage;

import cabinet.server.background.BackgroundThread;
import java.time.Duration;
import org.h2.mvstore.MVStore;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * Keeps H2's file from growing ten times faster than its data. Each commit writes a chunk, which stays whole while one
 * page of it is in use. H2's own thread would move such pages, but WRITE_DELAY=0 turns that thread off.
 */
final class H2Compactor implements AutoCloseable {

    private static final Duration EVERY = Duration.ofSeconds(2);
    private static final int BELOW_PERCENT_IN_USE = 50;
    private static final int BYTES_AT_ONCE = 4 << 20;

    private final Jdbi jdbi;
    private final BackgroundThread thread = new BackgroundThread("compactor");

    H2Compactor(Jdbi jdbi) {
        this.jdbi = jdbi;
        thread.every(EVERY, this::compact);
    }

    void compact() {
        try (Handle sql = jdbi.open()) {
            MVStore file = H2File.databaseBehind(sql.getConnection()).getStore().getMvStore();
            if (file.compact(BELOW_PERCENT_IN_USE, BYTES_AT_ONCE)) file.commit();
        }
    }

    /** Waits for a round that is under way. */
    @Override
    public void close() {
        thread.close();
    }
}
