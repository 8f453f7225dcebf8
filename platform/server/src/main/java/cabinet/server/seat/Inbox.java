package cabinet.server.seat;

import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;

/**
 * One connection's input packets, between a transport's thread and the match's. Each connection has its own bound,
 * so a client that floods loses only its own packets. Guarded by its own lock, which is held only to copy bytes.
 */
public final class Inbox {
    private static final int MAX_PACKETS = 16;
    private static final int MAX_BYTES = 4 * Packets.MAX_BYTES;

    private final WireWriter queued = new WireWriter();
    private int packets;

    /** Takes the rest of the packet, or returns false if this tick's share is used up. */
    synchronized boolean offer(WireReader packet) {
        if (packets == MAX_PACKETS || queued.length() + packet.remaining() > MAX_BYTES) return false;
        packet.drainTo(queued.u16(packet.remaining()));
        packets++;
        return true;
    }

    /** Moves all that is queued to the writer, each packet as a u16 length and its bytes. Returns how many. */
    public synchronized int drainTo(WireWriter out) {
        out.bytes(queued.array(), 0, queued.length());
        queued.clear();
        int drained = packets;
        packets = 0;
        return drained;
    }
}
