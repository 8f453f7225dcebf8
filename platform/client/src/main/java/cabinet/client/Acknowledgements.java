package cabinet.client;

import cabinet.wire.Sequences;
import cabinet.wire.WireWriter;

/** A client's side of the sequence numbers: which packets it applied, and how many it has sent. */
public final class Acknowledgements {
    private int sent;
    private int newest;
    private int bits;
    private boolean any;

    /** The origin is 0, except to test the wrap. */
    public Acknowledgements(int origin) {
        sent = origin;
        newest = origin;
    }

    /** Notes a server's packet. Returns false for one that is not the newest, which must be dropped. */
    public boolean accept(int sequence) {
        int ahead = Sequences.ahead(sequence, newest);
        if (ahead <= 0) return false;
        long withNewest = Integer.toUnsignedLong(bits) << 1 | (any ? 1 : 0);
        bits = ahead > Integer.SIZE ? 0 : (int) (withNewest << (ahead - 1));
        newest = sequence;
        any = true;
        return true;
    }

    /** Writes the next input packet's sequence and acknowledgements. */
    public WireWriter writeTo(WireWriter packet) {
        return packet.u16(++sent).u16(newest).i32(bits);
    }
}
