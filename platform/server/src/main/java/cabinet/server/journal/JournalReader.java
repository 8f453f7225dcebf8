package cabinet.server.journal;

import cabinet.engine.record.JournalCodec;
import cabinet.engine.record.JournalEntry;
import cabinet.server.json.Json;
import cabinet.server.json.RequiredUnlessNullable;
import cabinet.server.match.MatchNote;
import cabinet.server.match.Resumption;
import cabinet.server.match.SavedMatch;
import cabinet.wire.MalformedException;
import cabinet.wire.WireReader;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.BufferedInputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Reads a journal's entries. One that was cut anywhere is read up to its last whole frame; any other fault is a
 * {@link DamagedJournal}.
 */
public final class JournalReader implements Resumption.Entries {

    /** It refuses a note that lacks any value which is not {@link Nullable}. */
    private static final ObjectReader NOTES = Json.MAPPER
            .copy()
            .setAnnotationIntrospector(new RequiredUnlessNullable())
            .readerFor(MatchNote.class);

    private final InputStream in;
    private WireReader entries = new WireReader();
    private int frames;
    private long wholeBytes;
    private long lastMillis;
    private boolean cut;

    public JournalReader(InputStream source) {
        this.in = new BufferedInputStream(source);
    }

    @Override
    public @Nullable JournalEntry next() throws IOException {
        while (entries.remaining() == 0) {
            if (!readFrame()) return null;
        }
        try {
            return JournalCodec.read(entries);
        } catch (MalformedException e) {
            throw damaged(String.valueOf(e.getMessage()));
        }
    }

    /** Reads the whole journal for what it says of its match. */
    public SavedMatch readSavedMatch() throws IOException {
        if (!(next() instanceof JournalEntry.Note first && noteOf(first) instanceof MatchNote.Opened opened)) {
            throw new DamagedJournal("it ends before it says which match it is of");
        }
        SavedMatch saved = new SavedMatch(opened);
        for (JournalEntry entry = next(); entry != null; entry = next()) {
            if (entry instanceof JournalEntry.Note note) saved.add(noteOf(note));
            else if (entry instanceof JournalEntry.Input input) saved.add(input.input());
        }
        return saved;
    }

    /** Where the reading has got to. */
    JournalEnd end() {
        return new JournalEnd(frames, wholeBytes, Instant.ofEpochMilli(lastMillis), cut);
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private MatchNote noteOf(JournalEntry.Note entry) throws IOException {
        try {
            MatchNote note = NOTES.readValue(entry.bytes());
            if (note == null) throw damaged("a note is null");
            return note;
        } catch (JsonProcessingException | CharConversionException e) {
            throw damaged("a note is not the JSON that it should be");
        }
    }

    private boolean readFrame() throws IOException {

        if (wholeBytes == 0 && !readMagic()) return false;
        byte[] head = in.readNBytes(JournalFormat.FRAME_HEAD_BYTES);
        if (head.length < JournalFormat.FRAME_HEAD_BYTES) return endAt(head.length > 0);
        WireReader fields = WireReader.of(head);
        int length = fields.i32();
        int checksum = fields.i32();
        int number = fields.i32();
        long millis = fields.i64();
        if (JournalFormat.checksum(head, 0, fields.position()) != fields.i32() || length < 0) return endAtZeros(head);
        byte[] body = in.readNBytes(length);
        if (body.length < length) return endAt(true);
        if (JournalFormat.checksum(body, 0, length) != checksum) return endAtZeros(body);
        if (number != frames) throw damaged("frame " + number + " is in its place");
        frames++;
        wholeBytes += head.length + length;
        lastMillis = millis;
        entries = WireReader.of(body);
        return true;
    }

    private boolean readMagic() throws IOException {
        String magic = new String(in.readNBytes(JournalFormat.MAGIC.length()), StandardCharsets.US_ASCII);
        int version = in.read();
        if (!JournalFormat.MAGIC.startsWith(magic)) throw new DamagedJournal("it does not begin as a journal does");
        if (version < 0) return endAt(true);
        if (version != JournalFormat.VERSION) {
            throw new DamagedJournal(
                    "it has format " + version + ", which this Cabinet does not know; use a newer one");
        }
        wholeBytes = magic.length() + 1L;
        return true;
    }

    /** After a loss of power, a file may have grown by blocks that were never written. */
    private boolean endAtZeros(byte[] failed) throws IOException {
        int next = failed.length == 0 ? 1 : failed[failed.length - 1];
        long zeros = 0;
        for (; next == 0; next = in.read()) zeros++;
        if (next == -1 && zeros > JournalFormat.FRAME_HEAD_BYTES) return endAt(true);
        throw damaged("its checksum is wrong");
    }

    private boolean endAt(boolean inAFrame) {
        cut |= inAFrame;
        return false;
    }

    private DamagedJournal damaged(String how) {
        return new DamagedJournal("it is damaged after byte " + wholeBytes + ": " + how);
    }
}
