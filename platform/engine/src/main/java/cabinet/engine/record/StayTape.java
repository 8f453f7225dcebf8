package cabinet.engine.record;

import cabinet.api.Codec;
import cabinet.engine.replication.SentListener;
import cabinet.engine.replication.Viewer;
import cabinet.engine.replication.WireRecord;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformComponents;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.Schema;
import cabinet.wire.Texts;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes down one person's stay in an endless match, in the format of a {@link Tape}: only what they were sent, since the match
 * and its secrets go on. It has no names and no other text, so an erasure has nothing to find in it.
 */
public final class StayTape implements SentListener {
    private static final int LONGEST_MINUTES = 30;
    private static final int PIECES_PER_KEYFRAME = 15;
    private static final String NAMELESS = "Player";

    private final Game rules;
    private final Viewer viewer;
    private final Tape.Sink sink;
    private final WireWriter piece = new WireWriter();
    private final WireWriter scratch = new WireWriter();

    // By index: the plain codec of what has text.
    private final List<@Nullable Codec<?>> componentsWithText;
    private final List<@Nullable Codec<?>> eventsWithText;

    private int ticksLeft;
    private int connection;
    private int tick;
    private int pieceFrom;
    private int pieces;
    private int target;

    public StayTape(Game rules, Viewer viewer, Tape.Sink sink) {
        this.rules = rules;
        this.viewer = viewer;
        this.sink = sink;
        this.ticksLeft = LONGEST_MINUTES * 60 * rules.tickRate();
        Schema schema = rules.info().schema();
        this.componentsWithText = withText(schema.components().stream().map(Schema.SentComponent::codec));
        this.eventsWithText = withText(schema.events().stream().map(Schema.SentEvent::codec));
    }

    /** The schema to play it by: whoever watches is shown all that it has. */
    public static Schema schemaOf(Schema game) {
        return new Schema(
                game.id(),
                game.name(),
                game.tickRate(),
                game.teams(),
                game.howToPlay(),
                game.systems(),
                game.components().stream()
                        .map(it -> new Schema.SentComponent(
                                it.name(), it.system(), it.function(), it.everyTicks(), "everyone", true, it.codec()))
                        .toList(),
                game.events().stream()
                        .map(it -> new Schema.SentEvent(it.name(), "everyone", true, it.codec()))
                        .toList(),
                game.inputs(),
                game.commands(),
                game.features());
    }

    /** After the viewer has been sent a tick. A time without a connection is a gap. */
    public void endTick(int hostTick) {
        if (hostTick == tick) return;
        if (viewer.connectionNumber() != connection || ticksLeft == 0) {
            finish();
            tick = hostTick;
            if (ticksLeft > 0 && viewer.connectionNumber() != 0) begin();
            return;
        }
        tick = hostTick;
        if (connection == 0) return;
        ticksLeft--;
        if (viewer.targetId().orElse(Messages.WORLD) != target) writeTarget();
        piece.varint(Tape.TICK).varint(0);
        if (tick - pieceFrom < rules.tickRate()) return;
        handOver(false);
        if (++pieces % PIECES_PER_KEYFRAME == 0) keyframe();
    }

    /** Hands over the rest. */
    public void finish() {
        if (connection != 0 && tick > pieceFrom) handOver(false);
        piece.clear();
        connection = 0;
        viewer.reportTo(null);
    }

    @Override
    public void sent(WireRecord record, boolean present) {
        Channel channel = record.channel;
        if (channel.component().equals(PlatformComponents.YOU)) return;
        Codec<?> withText = componentsWithText.get(channel.index());
        int head = channel.index() * Tape.KINDS + (present ? Tape.RECORD : Tape.GONE);
        if (withText == null || !present) {
            record.writeTo(piece.varint(head).varint(record.size(present)), present);
        } else if (!channel.isLarge()) {
            record.writeTo(scratch.clear(), true);
            writeWithoutText(
                    head,
                    withText,
                    WireReader.of(scratch.toBytes()),
                    channel.component().equals(PlatformComponents.PLAYER) ? NAMELESS : "");
        }
    }

    @Override
    public void emitted(byte[] body) {
        int index = Byte.toUnsignedInt(body[0]);
        int head = index * Tape.KINDS + Tape.EVENT;
        Codec<?> withText = eventsWithText.get(index);
        if (withText == null) piece.varint(head).varint(body.length - 1).bytes(body, 1, body.length - 1);
        else writeWithoutText(head, withText, WireReader.of(body).seek(1), "");
    }

    private void begin() {
        connection = viewer.connectionNumber();
        pieceFrom = tick;
        viewer.reportTo(this);
        keyframe();
    }

    private void keyframe() {
        viewer.forEachShown(record -> sent(record, true));
        writeTarget();
        handOver(true);
    }

    private void writeTarget() {
        target = viewer.targetId().orElse(Messages.WORLD);
        scratch.clear().varint(viewer.playerId()).varint(target);
        piece.varint(Tape.TARGET).varint(scratch.length()).bytes(scratch.array(), 0, scratch.length());
    }

    private void writeWithoutText(int head, Codec<?> codec, WireReader entry, String instead) {
        Messages.Subject.read(entry).write(scratch.clear());
        Encoder.write(
                "a replay's value",
                codec,
                Texts.replace(codec, Decoder.read(codec, entry, Decoder.IDS), text -> instead),
                scratch);
        piece.varint(head).varint(scratch.length()).bytes(scratch.array(), 0, scratch.length());
    }

    private void handOver(boolean keyframe) {
        sink.accept(keyframe, pieceFrom, tick, piece.array(), piece.length());
        piece.clear();
        pieceFrom = tick;
    }

    private static List<@Nullable Codec<?>> withText(Stream<JsonNode> codecs) {
        return codecs.<@Nullable Codec<?>>map(codec -> Texts.areIn(codec) ? CodecJson.parse(codec) : null)
                .toList();
    }
}
