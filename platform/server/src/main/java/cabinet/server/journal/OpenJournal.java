package cabinet.server.journal;

import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.server.identity.Guest;
import cabinet.server.identity.PlayerSearchTerms;
import cabinet.server.match.Fault;
import cabinet.server.match.MatchJournal;
import cabinet.server.match.MatchNote;
import cabinet.server.match.OpenMatch;
import cabinet.server.match.SavedMatch;
import cabinet.server.seat.SavedSeat;
import cabinet.wire.Outcome;
import cabinet.wire.UserId;
import cabinet.wire.WireWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The journal of a match that is played here. Entries gather in memory under this object's lock, and the
 * {@link JournalWriter}'s thread makes frames of them and stores those.
 */
final class OpenJournal implements MatchJournal {
    /** What becomes of a journal once its last entry is stored. */
    sealed interface Fate {
        /** It stays until the result is in the database. */
        record AwaitRecord() implements Fate {}

        record Release(boolean afterFailure) implements Fate {}

        record Sleep(OpenMatch match, Duration longest) implements Fate {}

        record Delete() implements Fate {}
    }

    /** The time of the last frame says how long the host was down, so an idle match gets one this often. */
    private static final long IDLE_FRAME_MILLIS = 10_000;

    final MatchNote.Opened opened;

    // What only the writer's thread touches.
    final WireWriter unsent = new WireWriter();
    boolean hasRow;
    private int frames;
    private long framedAt;

    /** How much of it is in the store. */
    final AtomicLong storedBytes;

    /** Whether another node could find its row. */
    volatile boolean shared;

    volatile boolean lost;
    volatile boolean cleared;

    private final int epoch;
    private final JournalWriter writer;
    private final WireWriter entries = new WireWriter();
    private final Set<String> playerKeys = new HashSet<>();
    private boolean willBeRecorded;
    private volatile @Nullable Fate fate;
    private volatile boolean kept = true;

    /** For a new match. */
    OpenJournal(MatchNote.Opened opened, JournalWriter writer) {
        this(opened, 0, JournalEnd.OF_A_NEW_ONE, writer);
        note(opened);
    }

    /** Goes on with one that this host has claimed. */
    OpenJournal(SavedMatch saved, int epoch, JournalEnd end, JournalWriter writer) {
        this(saved.opened(), epoch, end, writer);
        hasRow = true;
        shared = true;
        willBeRecorded = saved.started().isPresent();
        playerKeys.addAll(keysOf(saved));
    }

    private OpenJournal(MatchNote.Opened opened, int epoch, JournalEnd end, JournalWriter writer) {
        this.opened = opened;
        this.epoch = epoch;
        this.frames = end.frames();
        this.storedBytes = new AtomicLong(end.bytes());
        this.writer = writer;
    }

    /** What an erasure looks for. */
    static Set<String> keysOf(SavedMatch saved) {
        return saved.everHeld().stream().flatMap(seat -> keysOf(seat).stream()).collect(Collectors.toSet());
    }

    /** A spectator has no name of their own. */
    private static Set<String> keysOf(SavedSeat seat) {
        Guest guest = seat.request().guest();
        Set<String> keys = new HashSet<>();
        if (guest.identity() != null) keys.add(PlayerSearchTerms.ofIdentity(guest.identity()));
        if (UserId.player(seat.userId()) != UserId.SPECTATOR) {
            keys.add(PlayerSearchTerms.ofName(guest.name()));
            keys.add(PlayerSearchTerms.ofName(seat.name()));
        }
        return keys;
    }

    @Override
    public synchronized void write(JournalEntry entry) {
        if (fate == null) JournalCodec.write(entry, entries);
    }

    @Override
    public void note(MatchNote note) {
        if (fate != null) return;
        JournalEntry entry = JournalFormat.entryOf(note);
        Set<String> keys = note instanceof MatchNote.Held held ? keysOf(held.seat()) : Set.of();
        synchronized (this) {
            playerKeys.addAll(keys);
            willBeRecorded |= note instanceof MatchNote.Started || note instanceof MatchNote.Ended;
            write(entry);
        }
    }

    @Override
    public CompletableFuture<Void> flush() {
        return writer.flush();
    }

    @Override
    public Ownership ownership() {
        if (lost) return Ownership.LOST;
        return !shared || writer.lease.isSure() ? Ownership.SURE : Ownership.UNSURE;
    }

    @Override
    public int epoch() {
        return epoch;
    }

    @Override
    public boolean isKept() {
        return kept;
    }

    @Override
    public void clearSuspicion() {
        cleared = true;
    }

    @Override
    public synchronized void finish() {
        close(willBeRecorded ? new Fate.AwaitRecord() : new Fate.Delete());
    }

    @Override
    public void release() {
        close(new Fate.Release(false));
    }

    @Override
    public void releaseAfterFailure() {
        close(new Fate.Release(true));
    }

    @Override
    public void sleep(OpenMatch match, Duration longest) {
        close(new Fate.Sleep(match, longest));
    }

    String matchId() {
        return opened.matchId();
    }

    @Override
    public synchronized void drop() {
        kept = false;
        fate = new Fate.Delete();
    }

    /** Opens it once more, to say why its match must end. */
    synchronized void giveUp(String cause) {
        if (!kept) return;
        fate = null;
        note(new MatchNote.Ended(Outcome.INTERRUPTED, Fault.interruption(cause)));
        release();
    }

    /** Null while it is open. */
    @Nullable
    Fate fate() {
        return fate;
    }

    synchronized Set<String> playerKeys() {
        return Set.copyOf(playerKeys);
    }

    synchronized boolean isAllStored() {
        return entries.length() == 0 && unsent.length() == 0;
    }

    /** Makes a frame of the entries so far, and adds it to what is unsent. */
    synchronized void frame(long nowMillis) {
        if (!kept || lost) {
            entries.clear();
            unsent.clear();
        } else if (entries.length() > 0 || nowMillis - framedAt >= IDLE_FRAME_MILLIS) {
            JournalFormat.writeFrame(frames++, nowMillis, entries, unsent);
            entries.clear();
            framedAt = nowMillis;
        }
    }

    private synchronized void close(Fate chosen) {
        if (fate == null) fate = chosen;
    }
}
