package cabinet.server.resume;

import cabinet.server.journal.JournalRow;
import cabinet.server.journal.Journals;
import cabinet.server.storage.Database;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.function.IOFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Claims journals for this host, and sees to it that none stays claimed after a failure. */
final class Claims {
    private static final Logger LOG = LoggerFactory.getLogger(Claims.class);

    private final Journals journals;

    /** The matches that could not be taken up. A claim that failed is among them, since only its answer may be lost. */
    private final Set<String> failed = ConcurrentHashMap.newKeySet();

    /** Shared by those who use a claim, so that none is given back from under them. */
    private final ReadWriteLock inUse = new ReentrantReadWriteLock();

    Claims(Journals journals) {
        this.journals = journals;
    }

    /** Empty if another was quicker. Unless it throws, the user must reopen the journal or settle it. */
    <T> Optional<T> use(JournalRow unowned, IOFunction<JournalRow, Optional<T>> user) throws IOException {
        inUse.readLock().lock();
        try {
            Optional<JournalRow> claimed = journals.claim(unowned);
            return claimed.isEmpty() ? Optional.empty() : user.apply(claimed.get());
        } catch (IOException | RuntimeException | Error e) {
            if (!Database.isAwayIn(e)) LOG.error("Match {} could not be taken up", unowned.matchId(), e);
            failed.add(unowned.matchId());
            throw e;
        } finally {
            inUse.readLock().unlock();
        }
    }

    void returnUnused() {
        if (failed.isEmpty()) return;
        inUse.writeLock().lock();
        try {
            for (String matchId : List.copyOf(failed)) {
                journals.giveBackUnlessOpen(matchId);
                failed.remove(matchId);
            }
        } finally {
            inUse.writeLock().unlock();
        }
    }
}
