package cabinet.server.fuzz;

import cabinet.server.journal.DamagedJournal;
import cabinet.server.journal.JournalFormat;
import cabinet.server.journal.JournalReader;
import cabinet.server.match.SavedMatch;
import cabinet.server.seat.SavedSeat;
import cabinet.wire.WireWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Objects;

/** The bytes as a whole journal and, since no fuzzer guesses a checksum, as one frame's entries. */
public final class JournalFuzz {
    private JournalFuzz() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
        WireWriter framed = new WireWriter();
        JournalFormat.writeFrame(0, 0, new WireWriter().bytes(bytes, 0, bytes.length), framed);
        for (byte[] journal : new byte[][] {bytes, framed.toBytes()}) {
            try (JournalReader reader = new JournalReader(new ByteArrayInputStream(journal))) {
                SavedMatch saved = reader.readSavedMatch();
                Objects.requireNonNull(saved.whyItMayDiffer(null));
                for (SavedSeat seat : saved.seats())
                    Objects.requireNonNull(seat.request().guest().name());
            } catch (DamagedJournal refused) {
                // As it should be.
            }
        }
    }
}
