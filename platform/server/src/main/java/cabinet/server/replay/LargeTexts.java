package cabinet.server.replay;

import cabinet.api.Codec;
import cabinet.engine.record.Tape;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.Segments;
import cabinet.wire.Texts;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Rewrites the text of a replay's large components, which can be read only once their segments are joined. */
final class LargeTexts {
    private record Whose(int index, Messages.Subject subject) {}

    /** A component as it has been read, and the bodies that were last written for it. */
    private record Copy(Segments read, List<byte[]> written) {}

    private final Map<Integer, Codec<?>> codecs = new HashMap<>();
    private final Map<Whose, Copy> copies = new HashMap<>();
    private final Set<Whose> changed = new LinkedHashSet<>();
    private final UnaryOperator<String> change;

    LargeTexts(Schema schema, UnaryOperator<String> change) {
        this.change = change;
        for (int i = 0; i < schema.components().size(); i++) {
            JsonNode codec = schema.components().get(i).codec();
            if (codec.has("large") && Texts.areIn(codec)) codecs.put(i, CodecJson.parse(codec));
        }
    }

    /** A keyframe has everything anew. */
    void forgetAll() {
        copies.clear();
    }

    /** Returns whether the entry is now this one's to write. */
    boolean take(int head, byte[] body) {
        int kind = head % Tape.KINDS;
        if ((kind != Tape.RECORD && kind != Tape.GONE) || !codecs.containsKey(head / Tape.KINDS)) return false;
        WireReader in = WireReader.of(body);
        Whose whose = new Whose(head / Tape.KINDS, Messages.Subject.read(in));
        if (kind == Tape.GONE) {
            copies.remove(whose);
            return false;
        }
        copies.computeIfAbsent(whose, first -> new Copy(new Segments(), new ArrayList<>()))
                .read
                .read(in, false);
        changed.add(whose);
        return true;
    }

    /** At the end of a tick or a block, when each value is whole. */
    void writeChanges(WireWriter out) {
        for (Whose whose : changed) {
            Copy copy = copies.get(whose);
            if (copy != null) copy.read.join().ifPresent(whole -> write(whose, whole, copy.written, out));
        }
        changed.clear();
    }

    private void write(Whose whose, byte[] whole, List<byte[]> written, WireWriter out) {
        Codec<?> codec = Objects.requireNonNull(codecs.get(whose.index));
        WireWriter clean = new WireWriter();
        Encoder.write(
                "a replay's value",
                codec,
                Texts.replace(codec, Decoder.read(codec, WireReader.of(whole), Decoder.IDS), change),
                clean);
        for (int i = 0; i < Segments.countFor(clean.length()); i++) {
            byte[] body = Segments.write(
                            i,
                            clean.array(),
                            clean.length(),
                            whose.subject.write(new WireWriter()).varint(i))
                    .toBytes();
            if (i == written.size()) written.add(body);
            else if (Arrays.equals(written.set(i, body), body)) continue;
            out.varint(whose.index * Tape.KINDS + Tape.RECORD)
                    .varint(body.length)
                    .bytes(body, 0, body.length);
        }
    }
}
