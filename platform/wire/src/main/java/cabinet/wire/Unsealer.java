package cabinet.wire;

import org.jspecify.annotations.Nullable;

/** Opens sealed datagrams with buffers that it keeps. For one thread. */
public final class Unsealer {
    private final byte[] sealed = new byte[Packets.MAX_BYTES];
    private final byte[] opened = new byte[Packets.MAX_BYTES];
    private final WireReader reader = new WireReader();

    /** The packet, which is good until the next call. Null for a forgery or a replay. */
    public @Nullable WireReader open(Seal seal, WireReader datagram) {
        int size = datagram.remaining();
        if (size > sealed.length) return null;
        datagram.readInto(sealed, 0, size);
        int length = seal.open(sealed, size, opened);
        return length == Seal.REFUSED ? null : reader.over(opened, 0, length);
    }
}
