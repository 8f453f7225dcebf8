package cabinet.client;

import cabinet.api.Codec;
import cabinet.wire.CodecJson;
import cabinet.wire.Decoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.Packets;
import cabinet.wire.PieceReceiver;
import cabinet.wire.Schema;
import cabinet.wire.Sequences;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.List;
import java.util.function.Consumer;

/** A client's end of the game-data stream, with no socket or clock: packets in, packets out. One thread at a time. */
public final class Session {
    private static final int NONE = -1;

    private final Schema schema;
    private final List<? extends Codec<?>> eventCodecs;
    private final Replica replica;
    private final Controls controls;
    private final int origin;
    private final HeardChat chat = new HeardChat();
    private Acknowledgements acknowledgements;
    private PieceReceiver pieces = new PieceReceiver();
    private int lastEvent = NONE;
    private int tick;

    /** The origin is 0, except to test the wrap of counters. */
    public Session(Schema schema, int origin) {
        this.schema = schema;
        this.eventCodecs = schema.events().stream()
                .map(event -> CodecJson.parse(event.codec()))
                .toList();
        this.replica = new Replica(schema);
        this.controls = new Controls(schema);
        this.origin = origin;
        this.acknowledgements = new Acknowledgements(origin);
    }

    public Schema schema() {
        return schema;
    }

    public Replica replica() {
        return replica;
    }

    public Controls controls() {
        return controls;
    }

    /** The low 16 bits of the newest packet's host tick. */
    public int tick() {
        return tick;
    }

    /** Starts over for a new connection to the same seat. Events and commands go on where they were. */
    public void reconnect() {
        replica.clear();
        pieces = new PieceReceiver();
        controls.pieces.restart();
        acknowledgements = new Acknowledgements(origin);
    }

    /** Applies a game-data packet from just after its header byte. Returns false if a newer one came first. */
    public boolean read(WireReader in, Consumer<Happening> events) {
        if (!acknowledgements.accept(in.u16())) return false;
        tick = in.u16();
        in.u16();
        while (in.remaining() > 0) {
            int system = in.u8();
            int function = in.u8();
            in.u8();
            if (system == Messages.PLATFORM && function % Messages.GONE < Messages.FIRST_PLATFORM_COMPONENT)
                readOwn(function, in, events);
            else replica.read(system, function, in);
        }
        replica.joinSegments();
        controls.confirm(replica);
        return true;
    }

    /** Writes an input packet from just after its key. */
    public WireWriter write(WireWriter packet) {
        return write(packet, Packets.MAX_BYTES);
    }

    WireWriter write(WireWriter packet, int maxBytes) {
        controls.writeTo(acknowledgements.writeTo(packet), tick, maxBytes);
        pieces.writeTo(packet, maxBytes);
        controls.pieces.writeTo(packet, maxBytes);
        return packet;
    }

    private void readOwn(int function, WireReader in, Consumer<Happening> events) {
        switch (function) {
            case Messages.EVENT -> readEvent(in.u16(), in, events);
            case Messages.TIMING -> in.i8();
            case Messages.PIECE -> pieces.read(in, true);
            case Messages.GOT -> controls.pieces.confirm(in.u8(), in.varint());
            case Messages.IN_PIECES -> {
                int number = in.u16();
                if (isNew(number))
                    readEvent(
                            number,
                            pieces.whole().orElseThrow(() -> new MalformedException("an event lacks its pieces")),
                            events);
            }
            default -> throw new MalformedException("a message is not in the schema");
        }
    }

    private boolean isNew(int eventNumber) {
        return lastEvent == NONE || Sequences.ahead(eventNumber, lastEvent) > 0;
    }

    private void readEvent(int number, WireReader in, Consumer<Happening> events) {
        int index = in.u8();
        int entity = Messages.Subject.read(in).entity();
        Codec<?> codec = Decoder.pick(eventCodecs, index);
        Object value = Decoder.read(codec, in, Decoder.IDS);
        if (!isNew(number)) return;
        lastEvent = number;
        Happening event = new Happening(schema.events().get(index).name(), entity, value);
        if (!chat.repeats(event)) events.accept(event);
    }
}
