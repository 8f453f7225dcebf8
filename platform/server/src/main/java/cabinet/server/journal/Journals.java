package cabinet.server.journal;

import cabinet.server.match.GameCodeMarks;
import cabinet.server.match.MatchJournal;
import cabinet.server.match.MatchNote;
import cabinet.server.match.Resumption;
import cabinet.server.match.SavedMatch;
import cabinet.server.seat.MatchTag;
import cabinet.server.storage.BlobStore;
import cabinet.server.storage.DataFolder;
import cabinet.server.storage.Database;
import cabinet.server.storage.NodeLease;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.jdbi.v3.core.JdbiException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The journals of the whole arcade, as this host may use them. Only {@link #open} and what it returns are for a match's
 * thread; the rest blocks on the database.
 */
public final class Journals implements MatchJournal.Source, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Journals.class);
    private static final Duration CRASHED_KEPT_FOR = Duration.ofDays(30);
    private static final int MAX_CRASHED = 100;
    private static final long MAX_CRASHED_BYTES = 1_000_000_000;

    /** A journal that this host has claimed, read to its end. */
    public final class Claimed {
        private final JournalRow row;
        private final SavedMatch saved;
        private final JournalEnd end;

        private Claimed(JournalRow row, SavedMatch saved, JournalEnd end) {
            this.row = row;
            this.saved = saved;
            this.end = end;
        }

        public SavedMatch saved() {
            return saved;
        }

        public Instant writtenAt() {
            return end.writtenAt();
        }

        /** Opens it for its match to go on. */
        public Resumption reopen() throws IOException {
            String matchId = row.matchId();
            if (end.cut()) {
                try (InputStream whole = BoundedInputStream.builder()
                        .setInputStream(require(matchId))
                        .setMaxCount(end.bytes())
                        .get()) {
                    store.put(JournalWriter.keyOf(matchId), new ByteArrayInputStream(whole.readAllBytes()));
                }
            }
            // A backup's row may be older than its file.
            if (database.isShared()) rows.setBytes(matchId, end.bytes());
            OpenJournal journal = writer.add(new OpenJournal(saved, row.epoch(), end, writer));
            return new Resumption(saved, journal, () -> new JournalReader(require(matchId)));
        }
    }

    private final Database database;
    private final JournalRows rows;
    private final BlobStore store;
    private final InstantSource clock;
    private final GameCodeMarks marks;
    private final JournalWriter writer;
    private final Set<String> finished = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean released = new AtomicBoolean();

    /** How often this host has let go of a journal, and how often it had when it last found no orphan. */
    private final AtomicInteger releases = new AtomicInteger();

    private volatile int releasesAccountedFor = -1;

    /** Holds the end of this folder's last run against the matches whose code was running then. */
    public Journals(Database database, BlobStore store, DataFolder folder, NodeLease lease, InstantSource clock)
            throws IOException {
        this(database, store, folder, lease, clock, folder.root().toFile()::getUsableSpace);
    }

    Journals(
            Database database,
            BlobStore store,
            DataFolder folder,
            NodeLease lease,
            InstantSource clock,
            LongSupplier freeBytes)
            throws IOException {
        this.database = database;
        this.rows = new JournalRows(database, lease.node());
        this.store = store;
        this.clock = clock;
        this.marks = new GameCodeMarks(folder.mapped("running-code", GameCodeMarks.BYTES));
        marks.takeLeftovers().forEach(rows::strike);
        this.writer = new JournalWriter(database, rows, store, lease, freeBytes, clock, this::noteClosed);
    }

    @Override
    public MatchJournal open(MatchNote.Opened opened) {
        return writer.add(new OpenJournal(opened, writer));
    }

    public GameCodeMarks marks() {
        return marks;
    }

    public Optional<JournalRow> find(String matchId) {
        return matchId.matches("[\\w-]{1,36}") ? rows.find(matchId) : Optional.empty();
    }

    public List<JournalRow> tagged(MatchTag tag) {
        return rows.tagged(tag);
    }

    /** The journal of the room's match, unless that is over. */
    public Optional<JournalRow> unfinishedInRoom(String code) {
        return rows.unfinishedInRoom(code);
    }

    /** Those that are not live and hold this {@linkplain PlayerSearchTerms key}. */
    public List<JournalRow> withPlayer(String playerKey) {
        return rows.withPlayer(playerKey);
    }

    /** The live ones that no host owns. Where no other host could have let one go, the database is asked only if this one has. */
    public List<JournalRow> orphans() {
        int soFar = releases.get();
        if (!database.isShared() && soFar == releasesAccountedFor) return List.of();
        List<JournalRow> found = rows.orphans();
        if (found.isEmpty()) releasesAccountedFor = soFar;
        return found;
    }

    public List<JournalRow> sleptTooLong() {
        return rows.expired(JournalRow.State.ASLEEP, clock.instant());
    }

    /** The matches that ended here, and whose journals have yet to be {@linkplain #settle settled}. */
    public List<String> finished() {
        return List.copyOf(finished);
    }

    /** Whether any journal needs the version with this hash. */
    public boolean names(String hash) {
        return writer.open().stream().anyMatch(journal -> journal.opened.hash().equals(hash)) || rows.names(hash);
    }

    public JournalUsage usage() {
        return rows.usage(writer.open().stream()
                .mapToLong(journal -> journal.storedBytes.get())
                .sum());
    }

    /** Empty if another host was quicker. Otherwise the caller must reopen it, settle it or give it back. */
    public Optional<JournalRow> claim(JournalRow row) {
        return rows.claim(row);
    }

    public Claimed read(JournalRow row) throws IOException {
        try (JournalReader reader = new JournalReader(require(row.matchId()))) {
            return new Claimed(row, reader.readSavedMatch(), reader.end());
        }
    }

    /** Does nothing unless this host has claimed the journal. */
    public void giveBackUnlessOpen(String matchId) {
        if (writer.open().stream().anyMatch(journal -> journal.matchId().equals(matchId))) return;
        rows.giveBack(matchId);
        releases.incrementAndGet();
    }

    /** Deletes the journal of a match that is over, or keeps it for the crash to be rerun. */
    public void settle(String matchId, boolean keep) throws IOException {
        Optional<JournalRow> row = rows.find(matchId);
        if (row.isPresent() && (!keep || !keepAsCrashed(row.get()))) delete(row.get());
        finished.remove(matchId);
    }

    /** Deletes the journals of crashed matches that are too old or too many, and all of them if the disk is low. */
    public void trimCrashed(boolean diskLow) throws IOException {
        for (JournalRow row : rows.expired(JournalRow.State.CRASHED, clock.instant())) delete(row);
        for (JournalRow row : rows.crashedBeyond(diskLow && !database.isShared() ? 0 : MAX_CRASHED, MAX_CRASHED_BYTES))
            delete(row);
    }

    /** Deletes the open journals that hold this key. Their matches play on. */
    public void dropOpenWith(String playerKey) {
        for (OpenJournal journal : writer.open()) {
            if (journal.playerKeys().contains(playerKey)) journal.drop();
        }
        flush();
    }

    /** Returns once all that this host's matches have written is in the store, unless that is failing. */
    public void flush() {
        writer.flush().join();
    }

    /** Writes as much as there is of a journal. */
    public void copy(String matchId, OutputStream out) throws IOException {
        try (InputStream in = require(matchId)) {
            in.transferTo(out);
        }
    }

    /** Stores what is left, and lets any host take all that this one owns. */
    @Override
    public void close() {
        if (released.getAndSet(true)) return;
        writer.close();
        try {
            writer.lease.resign();
        } catch (JdbiException e) {
            LOG.warn("The database is away, so this host's matches will be resumed from what it last stored");
        }
    }

    private void noteClosed(OpenJournal journal) {
        if (journal.lost) return;
        if (journal.fate() instanceof OpenJournal.Fate.AwaitRecord) finished.add(journal.matchId());
        if (journal.fate() instanceof OpenJournal.Fate.Release) releases.incrementAndGet();
    }

    private boolean keepAsCrashed(JournalRow row) throws IOException {
        Claimed journal;
        try {
            journal = read(row);
        } catch (DamagedJournal useless) {
            return false;
        }

        store.sync(JournalWriter.keyOf(row.matchId()));
        rows.shelve(
                row.matchId(),
                row.epoch(),
                journal.end.bytes(),
                OpenJournal.keysOf(journal.saved),
                clock.instant().plus(CRASHED_KEPT_FOR),
                null);
        return true;
    }

    private void delete(JournalRow row) throws IOException {
        writer.delete(row.matchId(), row.epoch());
    }

    private InputStream require(String matchId) throws IOException {
        return store.open(JournalWriter.keyOf(matchId)).orElseThrow(() -> new DamagedJournal("it is missing"));
    }
}
