package cabinet.server.match;

import cabinet.engine.record.JournalEntry;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A match that this host has taken up.
 *
 * @param entries opens its journal from the beginning; it may block
 */
public record Resumption(SavedMatch saved, MatchJournal journal, IOSupplier<Entries> entries) {
    public static final Duration LONGEST_RERUN = Duration.ofSeconds(30);

    /** A journal's entries, in order. */
    public interface Entries extends Closeable {
        /** Null after the last. */
        @Nullable
        JournalEntry next() throws IOException;
    }
}
