package cabinet.server.replay;

import cabinet.api.Codec;
import cabinet.api.Shape;
import cabinet.engine.record.Tape;
import cabinet.server.identity.NameRedactor;
import cabinet.wire.BadValueException;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.Texts;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies a replay without some players' names, in their own records and in any text that the game wrote. */
final class ReplayRedactor {
    private static final String PLAYER = "player";

    /** Opens the replay from its first byte. */
    interface Source {
        InputStream open() throws IOException;
    }

    /** An entry whose value has text in it. */
    private record TextEntry(Messages.Subject subject, Codec<?> codec, Object value, boolean isPlayer) {}

    private final Set<Integer> players;
    private final Set<String> names = new HashSet<>();

    /** By the head of an entry: its codec, if that has text. */
    private final Map<Integer, Codec<?>> codecs = new HashMap<>();

    private int playerHead;

    private ReplayRedactor(Schema schema, Set<Integer> players) {
        this.players = players;
        for (int i = 0; i < schema.components().size(); i++) {
            int head = i * Tape.KINDS + Tape.RECORD;
            if (!schema.components().get(i).codec().has("large"))
                noteCodec(head, schema.components().get(i).codec());
            if (schema.components().get(i).name().equals(PLAYER)) playerHead = head;
        }
        for (int i = 0; i < schema.events().size(); i++) {
            noteCodec(i * Tape.KINDS + Tape.EVENT, schema.events().get(i).codec());
        }
    }

    static void copy(Source replay, Set<Integer> players, OutputStream out) throws IOException {
        try {
            learnAndCopy(replay, players, out);
        } catch (MalformedException | BadValueException e) {
            throw new IOException("the replay is damaged: " + e.getMessage(), e);
        }
    }

    /** Reads the replay twice: first to learn the names, which the history no longer has. */
    private static void learnAndCopy(Source replay, Set<Integer> players, OutputStream out) throws IOException {
        ReplayRedactor replayRedactor;
        int blocks = 0;
        try (InputStream in = new BufferedInputStream(replay.open())) {
            Optional<ReplayFile.Header> header = ReplayFile.readHeader(in);
            if (header.isEmpty()) return;
            replayRedactor = new ReplayRedactor(header.get().schema(), players);
            for (var block = ReplayFile.readBlock(in); block != null; block = ReplayFile.readBlock(in), blocks++) {
                replayRedactor.rewrite(block, replayRedactor::learnName, null);
            }
        }
        NameRedactor redactor = new NameRedactor(replayRedactor.names);
        try (InputStream in = new BufferedInputStream(replay.open());
                var compressor = new ReplayFile.Compressor()) {
            ReplayFile.Header header = ReplayFile.readHeader(in).orElseThrow();
            ReplayFile.writeHeader(header, out);
            LargeTexts large = new LargeTexts(header.schema(), redactor::redact);
            // A replay that is being recorded may have grown since the names were learnt.
            for (; blocks > 0; blocks--) {
                var block = Objects.requireNonNull(ReplayFile.readBlock(in));
                WireWriter clean =
                        replayRedactor.rewrite(block, entry -> replayRedactor.redact(entry, redactor), large);
                compressor.write(
                        block.keyframe(), block.fromTick(), block.toTick(), clean.array(), clean.length(), out);
            }
        }
    }

    private void noteCodec(int head, JsonNode codec) {
        if (Texts.areIn(codec)) codecs.put(head, CodecJson.parse(codec));
    }

    private WireWriter rewrite(ReplayFile.Block block, Function<TextEntry, Object> change, @Nullable LargeTexts large) {
        WireWriter out = new WireWriter();
        if (large != null && block.keyframe()) large.forgetAll();
        for (WireReader in = block.entries(); in.remaining() > 0; ) {
            int head = in.varint();
            byte[] body = in.bytes(in.varint());
            if (large != null && large.take(head, body)) continue;
            if (large != null && head == Tape.TICK) large.writeChanges(out);
            Codec<?> codec = codecs.get(head);
            if (codec != null) {
                WireReader old = WireReader.of(body);
                var subject = Messages.Subject.read(old);
                TextEntry entry = new TextEntry(
                        subject,
                        codec,
                        Decoder.read(codec, old, Decoder.IDS),
                        head == playerHead && codec instanceof Shape.Struct<?>);
                WireWriter changed = subject.write(new WireWriter());
                Encoder.write("a replay's value", codec, change.apply(entry), changed);
                body = changed.toBytes();
            }
            out.varint(head).varint(body.length).bytes(body, 0, body.length);
        }
        if (large != null) large.writeChanges(out);
        return out;
    }

    private Object learnName(TextEntry entry) {
        if (entry.isPlayer && players.contains(entry.subject.entity())) {
            String shown = String.valueOf(((Map<?, ?>) entry.value).get("name"));
            // A second Ada is shown as "Ada (2)", and is still called Ada.
            names.add(shown.replaceFirst("(?<=.) \\(\\d+\\)$", ""));
        }
        return entry.value;
    }

    private Object redact(TextEntry entry, NameRedactor redactor) {
        if (!entry.isPlayer) return Texts.replace(entry.codec, entry.value, redactor::redact);
        if (!players.contains(entry.subject.entity())) return entry.value;
        Map<Object, Object> player = new HashMap<>((Map<?, ?>) entry.value);
        player.put("name", NameRedactor.ERASED);
        return player;
    }
}
