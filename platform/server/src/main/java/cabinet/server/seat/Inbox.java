package cabinet.server.seat;

import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A match's input packets, between the transports' threads and its own. Each connection has its own share of a tick,
 * so a client that floods loses only its own packets. Guarded by its own lock, which is held only to copy bytes.
 */
public final class Inbox {
    private static final int MAX_PACKETS = 16;
    private static final int MAX_BYTES = 4 * Packets.MAX_BYTES;

    /** One tick's packets, end to end in one buffer, which is far kinder to the cache than a queue for each seat. */
    public static final class TickPackets {
        private final List<SeatConnection> senders = new ArrayList<>();
        private final WireWriter bytes = new WireWriter();
        private final WireReader reader = new WireReader();

        /** Hands over each packet from just after its key. */
        public void forEach(BiConsumer<SeatConnection, WireReader> receiver) {
            for (int i = 0, at = 0; i < senders.size(); i++) {
                int length = reader.over(bytes.array(), at, Short.BYTES).u16();
                receiver.accept(senders.get(i), reader.over(bytes.array(), at + Short.BYTES, length));
                at += Short.BYTES + length;
            }
        }
    }

    private TickPackets filling = new TickPackets();
    private TickPackets taken = new TickPackets();
    private int round;

    /** Takes the rest of the packet, or returns false if the connection has used up this tick's share. */
    synchronized boolean offer(SeatConnection sender, WireReader packet) {
        if (sender.round != round) {
            sender.round = round;
            sender.packetsThisRound = 0;
            sender.bytesThisRound = 0;
        }
        if (sender.packetsThisRound == MAX_PACKETS || sender.bytesThisRound + packet.remaining() > MAX_BYTES)
            return false;
        sender.packetsThisRound++;
        sender.bytesThisRound += packet.remaining();
        filling.senders.add(sender);
        packet.drainTo(filling.bytes.u16(packet.remaining()));
        return true;
    }

    /** All that has come since the last call, which is good until the next. For the match's thread. */
    public synchronized TickPackets take() {
        TickPackets full = filling;
        filling = taken;
        filling.senders.clear();
        filling.bytes.clear();
        taken = full;
        round++;
        return full;
    }
}
