package cabinet.server.journal;

import cabinet.server.storage.BlobStore;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import cabinet.server.storage.WriteBehind;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the open journals to the store, on one thread. Beside an embedded database that is an append to a file. In a
 * shared one it is a single transaction for all of them, which renews this host's lease and writes only what it still owns.
 */
final class JournalWriter implements AutoCloseable {
    static final long MAX_JOURNAL_BYTES = 256_000_000;

    private static final Logger LOG = LoggerFactory.getLogger(JournalWriter.class);

    /** With a tick and the write itself, within the quarter of a second that a kill may lose. */
    private static final Duration EVERY = Duration.ofMillis(160);

    private static final Duration IDLE_RENEWAL = Duration.ofMillis(300);

    /** What may wait in memory for the database. */
    private static final long MAX_UNSENT_BYTES = 64_000_000;

    /** Left for results, which matter more than journals. */
    private static final long RESERVE_BYTES = 100_000_000;

    private static final int ROUNDS_BETWEEN_DISK_CHECKS = 16;
    private static final int MAX_ASLEEP_PER_NETWORK = 1_000;

    final NodeLease lease;

    private final Set<OpenJournal> open = ConcurrentHashMap.newKeySet();
    private final Database database;
    private final JournalRows rows;
    private final BlobStore store;
    private final LongSupplier freeBytes;
    private final InstantSource clock;
    private final Consumer<OpenJournal> onClosed;
    private final WriteBehind thread;
    private int rounds;
    private boolean diskLow;

    /** @param onClosed told of each journal once its fate has been carried out; it must not block */
    JournalWriter(
            Database database,
            JournalRows rows,
            BlobStore store,
            NodeLease lease,
            LongSupplier freeBytes,
            InstantSource clock,
            Consumer<OpenJournal> onClosed) {
        this.database = database;
        this.rows = rows;
        this.store = store;
        this.lease = lease;
        this.freeBytes = freeBytes;
        this.clock = clock;
        this.onClosed = onClosed;
        this.thread = new WriteBehind("journal-writer", EVERY, this::makeRound);
    }

    static String keyOf(String matchId) {
        return "journals/" + matchId;
    }

    OpenJournal add(OpenJournal journal) {
        open.add(journal);
        return journal;
    }

    List<OpenJournal> open() {
        return List.copyOf(open);
    }

    CompletableFuture<Void> flush() {
        return thread.flush();
    }

    /** The file goes before the commit, so that none is ever left without a row to find it by. */
    void delete(String matchId, int epoch) throws IOException {
        database.useBriefTransaction(sql -> {
            if (rows.delete(matchId, epoch)) store.delete(keyOf(matchId));
        });
    }

    @Override
    public void close() {
        thread.close();
    }

    /** It runs too seldom to be compiled soon, so the usual round is plain loops. */
    private void makeRound() throws IOException {
        List<OpenJournal> all = open();
        applyLimits(all);
        long now = clock.millis();
        List<OpenJournal> known = new ArrayList<>();
        List<OpenJournal> fresh = new ArrayList<>();
        for (OpenJournal journal : all) {
            journal.frame(now);
            if (journal.hasRow) known.add(journal);
            else if (journal.isKept()) fresh.add(journal);
        }
        store(known);
        if (!fresh.isEmpty()) {
            addRows(fresh);
            known.addAll(fresh);
            store(known);
        }
        List<OpenJournal> due = new ArrayList<>();
        for (OpenJournal journal : all) {
            if (journal.lost || journal.cleared || (journal.fate() != null && journal.isAllStored())) due.add(journal);
        }
        if (!due.isEmpty()) changeRows(due);
    }

    private void applyLimits(List<OpenJournal> all) {
        if (!database.isShared() && rounds++ % ROUNDS_BETWEEN_DISK_CHECKS == 0)
            diskLow = freeBytes.getAsLong() < RESERVE_BYTES;
        long unsent = 0;
        for (OpenJournal journal : all) {
            unsent += journal.unsent.length();
            if (diskLow) drop(journal, "the disk is nearly full");
            if (journal.storedBytes.get() > MAX_JOURNAL_BYTES)
                drop(journal, "it is over " + MAX_JOURNAL_BYTES / 1_000_000 + " MB");
        }
        if (unsent <= MAX_UNSENT_BYTES) return;
        drop(
                Collections.max(all, Comparator.comparingInt(journal -> journal.unsent.length())),
                "the database has been away for too long");
    }

    private static void drop(OpenJournal journal, String cause) {
        if (journal.isKept()) LOG.warn("Match {} plays on without a journal, since {}", journal.matchId(), cause);
        journal.drop();
    }

    private void store(List<OpenJournal> known) throws IOException {
        if (database.isShared()) storeIfOwned(known);
        else known.forEach(this::storeInFile);
    }

    private void storeInFile(OpenJournal journal) {
        if (journal.unsent.length() == 0) return;
        try {
            store.append(keyOf(journal.matchId()), journal.unsent.toBytes());
            noteStored(journal);
        } catch (IOException e) {
            drop(journal, "it cannot be written: " + e.getMessage());
        }
    }

    private void storeIfOwned(List<OpenJournal> known) throws IOException {
        boolean idle = known.stream().allMatch(journal -> journal.unsent.length() == 0);
        if (idle && lease.sinceRenewal().compareTo(IDLE_RENEWAL) < 0) return;
        lease.renewWith(() -> {
            var owned = rows.lockOwned();
            for (OpenJournal journal : known) {
                Long stored = owned.get(Map.entry(journal.matchId(), journal.epoch()));
                if (stored == null) journal.lost = true;
                else append(journal, stored);
            }
        });
        known.forEach(JournalWriter::noteStored);
    }

    /** The store may be ahead of what this host knows, if it never heard of a commit. */
    private void append(OpenJournal journal, long stored) throws IOException {
        byte[] news = Arrays.copyOfRange(
                journal.unsent.array(),
                (int) Math.min(stored - journal.storedBytes.get(), journal.unsent.length()),
                journal.unsent.length());
        if (news.length == 0) return;
        store.append(keyOf(journal.matchId()), news);
        rows.setBytes(journal.matchId(), stored + news.length);
    }

    private static void noteStored(OpenJournal journal) {
        journal.storedBytes.addAndGet(journal.unsent.length());
        journal.unsent.clear();
    }

    private void addRows(List<OpenJournal> fresh) {
        database.useBriefTransaction(sql -> {
            for (OpenJournal journal : fresh) {
                journal.shared = true;
                rows.insert(journal.opened);
            }
        });
        for (OpenJournal journal : fresh) journal.hasRow = true;
    }

    private void changeRows(List<OpenJournal> due) throws IOException {
        List<OpenJournal> closed = new ArrayList<>();
        database.useBriefTransaction(sql -> {
            for (OpenJournal journal : due) {
                if (journal.cleared) rows.clearSuspicion(journal.matchId(), journal.epoch());
                journal.cleared = false;
                if (journal.lost || meetFate(journal)) closed.add(journal);
            }
        });
        for (OpenJournal journal : closed) {
            open.remove(journal);
            if (!journal.isKept()) journal.shared = false;
            onClosed.accept(journal);
        }
    }

    /** Returns false if the journal is not done with. */
    private boolean meetFate(OpenJournal journal) throws IOException {
        OpenJournal.Fate fate = journal.fate();
        if (fate == null || !journal.isAllStored()) return false;
        if (fate instanceof OpenJournal.Fate.Sleep sleep) return putToSleep(journal, sleep);
        if (fate instanceof OpenJournal.Fate.Release release)
            rows.release(journal.matchId(), journal.epoch(), release.afterFailure());
        if (fate instanceof OpenJournal.Fate.Delete) delete(journal.matchId(), journal.epoch());
        return true;
    }

    private boolean putToSleep(OpenJournal journal, OpenJournal.Fate.Sleep sleep) throws IOException {
        String opener = journal.opened.opener();
        if (opener != null && rows.countAsleepOf(opener) >= MAX_ASLEEP_PER_NETWORK) {
            journal.giveUp(
                    "its players were away, and " + MAX_ASLEEP_PER_NETWORK + " matches of its address already sleep");
            return false;
        }
        store.sync(keyOf(journal.matchId()));
        Instant until = clock.instant().plus(sleep.longest());
        rows.shelve(
                journal.matchId(),
                journal.epoch(),
                journal.storedBytes.get(),
                journal.playerKeys(),
                until,
                sleep.match().asleepUntil(until));
        return true;
    }
}
