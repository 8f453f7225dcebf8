package cabinet.script.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * One message: four little-endian {@code i32}, which are its kind, its length and the two numbers here, and then its payload.
 *
 * @param subject from the host, the realm; at the end of a runner's work, the KiB of memory that it has in use
 * @param cpuMicros at the end of a runner's work, what it has spent since the last such frame
 * @param payload JSON, text, or little-endian 64-bit floats
 */
public record Frame(FrameKind kind, int subject, int cpuMicros, ByteBuffer payload) {
    private static final int HEADER_BYTES = 16;
    private static final List<FrameKind> KINDS = List.of(FrameKind.values());

    public static Frame of(FrameKind kind, int subject, String text) {
        return new Frame(kind, subject, 0, ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    public static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Throws {@link EOFException} if the other side is gone, and {@link ProtocolException} for bytes that are no frame. */
    public static Frame read(InputStream in, int maxBytes) throws IOException {
        ByteBuffer header = readFully(in, HEADER_BYTES);
        int kind = header.getInt();
        int length = header.getInt();
        if (kind < 0 || kind >= KINDS.size() || length < 0 || length > maxBytes)
            throw new ProtocolException("a frame of kind " + kind + " and " + length + " bytes");
        return new Frame(KINDS.get(kind), header.getInt(), header.getInt(), readFully(in, length));
    }

    @SuppressWarnings("EnumOrdinal") // The ordinal is what goes over the pipe.
    public void write(OutputStream out) throws IOException {
        out.write(allocate(HEADER_BYTES)
                .putInt(kind.ordinal())
                .putInt(payload.limit())
                .putInt(subject)
                .putInt(cpuMicros)
                .array());
        out.write(bytes(), 0, payload.limit());
        out.flush();
    }

    public String text() {
        return new String(bytes(), 0, payload.limit(), UTF_8);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Every payload wraps a whole array.
    private byte[] bytes() {
        return payload.array();
    }

    private static ByteBuffer readFully(InputStream in, int count) throws IOException {
        byte[] bytes = new byte[count];
        if (in.readNBytes(bytes, 0, count) < count) throw new EOFException();
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
