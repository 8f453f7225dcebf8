package cabinet.server.bench;

import cabinet.client.Acknowledgements;
import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Ticket;
import cabinet.wire.WireWriter;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A seat that sends input and acknowledges every tick, but decodes nothing past a packet's header. */
final class LoadClient {
    /** Input is meant for this many ticks past the newest seen. */
    private static final int LEAD_TICKS = 2;

    final Line line;
    private final Admission seat;
    private final Sweep sweep;
    private final Acknowledgements acknowledgements = new Acknowledgements(0);
    private boolean welcomed;
    private long key;
    private int step;
    private int tick;
    private long tickedAt;

    LoadClient(Admission seat, Sweep sweep) throws IOException {
        this.line = Line.to(seat);
        this.seat = seat;
        this.sweep = sweep;
        this.step = 20 * (seat.userId() & 0xFF);
    }

    void send(WireWriter out, ByteBuffer scratch, Tally tally) throws IOException {
        if (!welcomed) {
            byte[] hello =
                    Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow());
            line.send(hello, hello.length, scratch);
            return;
        }
        sweep.write(step++, tick + LEAD_TICKS, acknowledgements.writeTo(Packets.input(seat.userId(), key, out)));
        line.send(out.array(), out.length(), scratch);
        tally.sent();
    }

    void receive(ByteBuffer packet, long now, Tally tally) {
        tally.received(packet.remaining());
        int header = packet.get();
        if (header != Packets.GAME_DATA) {
            throw new IllegalStateException("a client lost its seat (packet header " + header
                    + "): the match ended, or the machine is overloaded");
        }
        if (!welcomed) {
            key = packet.getLong(packet.limit() - Long.BYTES);
            welcomed = true;
        } else if (acknowledgements.accept(packet.getShort()) && packet.getShort(packet.position()) != tick) {
            tick = packet.getShort();
            if (tickedAt != 0) tally.ticked(now - tickedAt);
            tickedAt = now;
        }
    }
}
