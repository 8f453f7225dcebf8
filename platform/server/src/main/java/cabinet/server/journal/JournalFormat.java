package cabinet.server.journal;

import cabinet.engine.record.JournalEntry;
import cabinet.server.json.Json;
import cabinet.server.match.MatchNote;
import cabinet.wire.WireWriter;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;
import org.apache.commons.io.function.Uncheck;

/** A journal's bytes: a magic number, then checked frames of whole entries. docs/journal.md describes them. */
public final class JournalFormat {
    static final String MAGIC = "CABJ";
    static final int VERSION = 1;

    /** The entries' length and checksum, the frame's number and time, and a checksum of those four. */
    static final int FRAME_HEAD_BYTES = 24;

    private JournalFormat() {}

    public static JournalEntry entryOf(MatchNote note) {
        return new JournalEntry.Note(Uncheck.get(() -> Json.MAPPER.writeValueAsBytes(note)));
    }

    /** Frames count from 0, and the first brings the magic number along. */
    public static void writeFrame(int number, long millis, WireWriter entries, WireWriter out) {
        if (number == 0)
            out.bytes(MAGIC.getBytes(StandardCharsets.US_ASCII), 0, MAGIC.length())
                    .u8(VERSION);
        int start = out.length();
        out.i32(entries.length())
                .i32(checksum(entries.array(), 0, entries.length()))
                .i32(number)
                .i64(millis);
        out.i32(checksum(out.array(), start, out.length() - start)).bytes(entries.array(), 0, entries.length());
    }

    static int checksum(byte[] bytes, int offset, int length) {
        CRC32C sum = new CRC32C();
        sum.update(bytes, offset, length);
        return (int) sum.getValue();
    }
}
