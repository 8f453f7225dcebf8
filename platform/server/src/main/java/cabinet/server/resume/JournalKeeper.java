package cabinet.server.resume;

import cabinet.server.background.BackgroundThread;
import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks after the journals that no match is writing, on a thread of its own: it resumes orphans, and lets go of the rest in time. */
public final class JournalKeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JournalKeeper.class);
    private static final Duration ROUND = Duration.ofSeconds(1);

    /** Where another node may die, or hand its matches over, players are waiting. */
    private static final Duration SHARED_ROUND = Duration.ofMillis(200);

    private static final Duration TIDY_EVERY = Duration.ofMinutes(1);

    private final Resumer resumer;
    private final Journals journals;
    private final NodeLease lease;
    private final boolean sharesDatabase;
    private final BooleanSupplier canResume;
    private final BooleanSupplier diskIsLow;
    private final BackgroundThread thread = new BackgroundThread("journal-keeper");

    public JournalKeeper(
            Resumer resumer,
            Journals journals,
            Database database,
            NodeLease lease,
            BooleanSupplier canResume,
            BooleanSupplier diskIsLow) {
        this.resumer = resumer;
        this.journals = journals;
        this.lease = lease;
        this.sharesDatabase = database.isShared();
        this.canResume = canResume;
        this.diskIsLow = diskIsLow;
        thread.soon(() -> unlessAway(this::makeRound));
        thread.every(sharesDatabase ? SHARED_ROUND : ROUND, () -> unlessAway(this::makeRound));
        thread.every(TIDY_EVERY, () -> unlessAway(this::tidy));
    }

    /** Ends the matches that have slept for too long, and deletes old crashes. */
    private void tidy() throws IOException {
        for (JournalRow row : journals.sleptTooLong()) {
            if (!thread.isClosed()) resumer.interrupt(row, Sleepers.SLEPT_TOO_LONG);
        }
        journals.trimCrashed(diskIsLow.getAsBoolean());
    }

    @Override
    public void close() {
        thread.close();
    }

    private void makeRound() throws IOException {
        resumer.returnUnusedClaims();
        if (sharesDatabase) {
            for (String node : lease.oustTheDead())
                LOG.warn("Node {} is taken for dead, and its matches are resumed", node);
        }
        for (JournalRow orphan : journals.orphans()) {
            if (!thread.isClosed() && canResume.getAsBoolean()) resumer.resume(orphan);
        }
        for (String matchId : journals.finished()) resumer.settle(matchId);
    }

    private static void unlessAway(IORunnable work) throws IOException {
        try {
            work.run();
        } catch (IOException | RuntimeException e) {
            if (!Database.isAwayIn(e)) throw e;
        }
    }
}
