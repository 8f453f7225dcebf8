package cabinet.server.journal;

import java.time.Instant;

/**
 * Where a journal's last whole frame ends, and when it was written.
 *
 * @param cut whether a part of another follows
 */
record JournalEnd(int frames, long bytes, Instant writtenAt, boolean cut) {
    static final JournalEnd OF_A_NEW_ONE = new JournalEnd(0, 0, Instant.EPOCH, false);
}
