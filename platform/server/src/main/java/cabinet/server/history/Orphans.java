package cabinet.server.history;

import cabinet.server.background.BackgroundThread;
import cabinet.server.storage.Database;
import java.time.Duration;
import java.util.function.Predicate;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records the matches of a node that has died as interrupted. Any number of nodes may do so at once, and if the node
 * was only cut off, its real results replace these.
 */
public final class Orphans implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);

    private final BackgroundThread thread = new BackgroundThread("orphans");

    public Orphans(Database database, Predicate<String> isGone) {
        MatchRows rows = new MatchRows(database);
        Runnable round = () -> {
            try {
                rows.nodesWithUnfinished().stream().filter(isGone).forEach(rows::interruptUnfinished);
            } catch (JdbiException e) {
                LOG.debug("The database is away; the next round tries again", e);
            }
        };
        thread.every(Duration.ofSeconds(1), round::run);
    }

    @Override
    public void close() {
        thread.close();
    }
}
