package cabinet.server.match;

import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.server.journal.JournalFormat;
import cabinet.server.journal.JournalReader;
import cabinet.wire.WireWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.IOSupplier;

/** A journal whose every entry is safe at once, and whose ownership a test decides. */
final class MemoryJournal implements MatchJournal {
    volatile Ownership ownership = Ownership.SURE;
    volatile boolean kept = true;

    /** "finished", "released" or "asleep"; null while it is open. */
    volatile String closedAs;

    volatile OpenMatch sleeper;

    private final WireWriter entries = new WireWriter();

    MemoryJournal(MatchNote.Opened opened) {
        note(opened);
    }

    private MemoryJournal(byte[] earlier) {
        entries.bytes(earlier, 0, earlier.length);
    }

    /** What a host would take up if this one died now. */
    synchronized Resumption asLeft() throws IOException {
        WireWriter file = new WireWriter();
        JournalFormat.writeFrame(0, 0, entries, file);
        IOSupplier<JournalReader> reader = () -> new JournalReader(new ByteArrayInputStream(file.toBytes()));
        return new Resumption(reader.get().readSavedMatch(), new MemoryJournal(entries.toBytes()), reader::get);
    }

    @Override
    public synchronized void write(JournalEntry entry) {
        if (closedAs == null && kept) JournalCodec.write(entry, entries);
    }

    @Override
    public void note(MatchNote note) {
        write(JournalFormat.entryOf(note));
    }

    @Override
    public CompletableFuture<Void> flush() {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Ownership ownership() {
        return ownership;
    }

    @Override
    public int epoch() {
        return 0;
    }

    @Override
    public boolean isKept() {
        return kept;
    }

    @Override
    public void drop() {
        kept = false;
    }

    @Override
    public void clearSuspicion() {}

    @Override
    public void finish() {
        closedAs = "finished";
    }

    @Override
    public void release() {
        closedAs = "released";
    }

    @Override
    public void releaseAfterFailure() {
        release();
    }

    @Override
    public void sleep(OpenMatch match, Duration longest) {
        sleeper = match;
        closedAs = "asleep";
    }
}
