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

    final LoadSocket socket;
    private final Admission seat;
    private final InputSweep sweep;
    private final Acknowledgements acknowledgements = new Acknowledgements(0);
    private boolean welcomed;
    private long key;
    private int step;
    private int tick;
    private long tickedAt;

    LoadClient(Admission seat, InputSweep sweep) throws IOException {
        this.socket = LoadSocket.to(seat);
        this.seat = seat;
        this.sweep = sweep;
        this.step = 20 * (seat.userId() & 0xFF);
    }

    void send(WireWriter out, ByteBuffer scratch, TrafficCounts counts) throws IOException {
        if (!welcomed) {
            byte[] hello =
                    Packets.hello(seat.userId(), Ticket.parse(seat.ticket()).orElseThrow());
            socket.send(hello, hello.length, scratch);
            return;
        }
        sweep.write(step++, tick + LEAD_TICKS, acknowledgements.writeTo(Packets.input(seat.userId(), key, out)));
        socket.send(out.array(), out.length(), scratch);
        counts.sent();
    }

    void receive(ByteBuffer packet, long now, TrafficCounts counts) {
        counts.received(packet.remaining());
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
            if (tickedAt != 0) counts.ticked(now - tickedAt);
            tickedAt = now;
        }
    }
}
