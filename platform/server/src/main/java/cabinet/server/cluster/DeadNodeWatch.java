package cabinet.server.cluster;

import cabinet.server.background.BackgroundThread;
import cabinet.server.history.History;
import cabinet.server.history.MatchRows;
import cabinet.server.match.Matches;
import cabinet.server.storage.Database;
import cabinet.server.storage.HostLocks;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Marks the matches without a journal of a node that seems to have died as presumably interrupted, for the admins. That is a guess, so it
 * is no result: a node that was only cut off takes it back, and one that starts again confirms it. If a copy of a hung
 * node's folder confirms it, the replay is open, so that node ends the match when it wakes.
 */
public final class DeadNodeWatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeadNodeWatch.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    private final BackgroundThread thread = new BackgroundThread("dead-nodes");
    private final Database database;
    private final MatchRows rows;
    private final History history;
    private final Matches matches;
    private final Cluster cluster;
    private final Set<String> unheard = new HashSet<>();

    public DeadNodeWatch(Database database, History history, Matches matches, Cluster cluster) {
        this.database = database;
        this.rows = new MatchRows(database);
        this.history = history;
        this.matches = matches;
        this.cluster = cluster;
        thread.every(ROUND, this::makeRound);
    }

    @Override
    public void close() {
        thread.close();
    }

    private void makeRound() {
        try {
            for (String matchId : rows.keepRunning(history.runningHere())) {
                matches.find(matchId).ifPresent(match -> match.stop(Outcome.INTERRUPTED));
            }
            for (String node : rows.nodesWithRunning()) check(node);
        } catch (JdbiException e) {
            LOG.debug("The database is away; the next round tries again", e);
        }
    }

    private void check(String node) {
        if (!cluster.isSilent(node)) {
            unheard.remove(node);
        } else if (!HostLocks.areHeldBy(node, database)) {
            rows.presumeInterrupted(node);
        } else if (unheard.add(node)) {
            LOG.warn(
                    "Node {} has matches in this database but is not heard in Redis: it hangs, or has another --redis-url",
                    node);
        }
    }
}
