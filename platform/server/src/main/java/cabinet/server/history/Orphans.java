package cabinet.server.history;

import cabinet.server.background.BackgroundThread;
import cabinet.server.storage.Database;
import cabinet.server.storage.HostLocks;
import java.time.Duration;
import java.util.function.Predicate;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Marks the matches of a node that seems to have died as presumably interrupted, for the admins. That is a guess, so it
 * is no result: a node that was only cut off takes it back, and one that starts again confirms it.
 */
public final class Orphans implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);

    private final BackgroundThread thread = new BackgroundThread("orphans");

    /** @param isSilent whether the node with this ID has not been heard from for a while */
    public Orphans(Database database, History history, Predicate<String> isSilent) {
        MatchRows rows = new MatchRows(database);
        thread.every(Duration.ofSeconds(1), () -> {
            try {
                rows.keepRunning(history.runningHere());
                for (String node : rows.nodesWithRunning()) {
                    if (isSilent.test(node) && !HostLocks.areHeldBy(node, database)) rows.presumeInterrupted(node);
                }
            } catch (JdbiException e) {
                LOG.debug("The database is away; the next round tries again", e);
            }
        });
    }

    @Override
    public void close() {
        thread.close();
    }
}
