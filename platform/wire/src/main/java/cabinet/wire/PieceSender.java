package cabinet.wire;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands before an ordered stream of events or commands, for those of a large codec. One that does not fit a packet goes ahead in
 * pieces, beside the stream, and takes its place in it only once the other end has them all. So it holds up nothing small.
 */
public final class PieceSender {
    /** After this many packets without progress, it goes back to the last byte that was confirmed. */
    private static final int PATIENCE_PACKETS = 20;

    private static final int MOST_HEADER_BYTES = 12;
    private static final int LEAST_PIECE_BYTES = 64;

    private final Consumer<byte[]> stream;
    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private byte @Nullable [] current;
    private boolean inStream;
    private int id;
    private int sent;
    private int confirmed;
    private int packetsWaited;

    /** @param stream takes each message's body in order; an empty one stands for what has gone in pieces */
    public PieceSender(Consumer<byte[]> stream) {
        this.stream = stream;
    }

    public void add(byte[] body) {
        waiting.add(body);
        advance();
    }

    /** How many have yet to enter the stream. */
    public int size() {
        return waiting.size() + (current == null || inStream ? 0 : 1);
    }

    /** Whether the other end lacks pieces. Until it has them, the stream must stop short of an empty body. */
    public boolean isSending() {
        return current != null && confirmed < current.length;
    }

    /** The empty body has been acknowledged. */
    public void settle() {
        current = null;
        advance();
    }

    /** For a new connection, whose other end has nothing. */
    public void restart() {
        sent = 0;
        confirmed = 0;
        packetsWaited = 0;
    }

    public void clear() {
        waiting.clear();
        current = null;
    }

    /** Takes the other end's word of how much it has got. */
    public void confirm(int ofId, int count) {
        if (current == null || ofId != id || count <= confirmed || count > current.length) return;
        confirmed = count;
        sent = Math.max(sent, count);
        packetsWaited = 0;
        if (isSending() || inStream) return;
        inStream = true;
        stream.accept(new byte[0]);
        advance();
    }

    /** Fills what is left of a packet. */
    public void writeTo(WireWriter packet, int maxBytes) {
        if (current == null || !isSending()) return;
        if (++packetsWaited > PATIENCE_PACKETS) {
            sent = confirmed;
            packetsWaited = 0;
        }
        int room = maxBytes - packet.length() - MOST_HEADER_BYTES;
        if (sent == current.length || room < LEAST_PIECE_BYTES) return;
        int count = Math.min(room, current.length - sent);
        Messages.platform(Messages.PIECE, packet)
                .u8(id)
                .varint(current.length)
                .varint(sent)
                .varint(count)
                .bytes(current, sent, count);
        sent += count;
    }

    private void advance() {
        while (!waiting.isEmpty()) {
            if (waiting.element().length <= Messages.MAX_VALUE_BYTES && (current == null || inStream)) {
                stream.accept(waiting.remove());
            } else if (current == null) {
                current = waiting.remove();
                inStream = false;
                id = (id + 1) & 0xFF;
                restart();
            } else {
                return;
            }
        }
    }
}
