package cabinet.server.journal;

import java.io.IOException;

/** Bytes that are no journal, or one that was changed after it was written. */
public final class DamagedJournal extends IOException {
    private static final long serialVersionUID = 1;

    DamagedJournal(String message) {
        super(message);
    }
}
