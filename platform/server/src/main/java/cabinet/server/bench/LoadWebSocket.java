package cabinet.server.bench;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * Just enough of a WebSocket client for load: unfragmented binary frames to a Cabinet host. A library's client would
 * take more of the shared machine than the host under test does.
 */
final class LoadWebSocket implements LoadSocket {
    private static final byte FINAL_BINARY = (byte) 0x82;
    private static final int MASKED = 0x80;
    private static final int LENGTH_FOLLOWS = 126;
    private static final byte MASK = 0x5A;
    private static final byte[] NOTHING = {};

    private final SocketChannel channel;

    /** The start of a frame whose rest has yet to come. */
    private byte[] partial = NOTHING;

    LoadWebSocket(InetSocketAddress host, String path) throws IOException {
        channel = SocketChannel.open(host).setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.write(StandardCharsets.US_ASCII.encode("GET " + path + " HTTP/1.1\r\nHost: bench\r\n"
                + "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                + "Sec-WebSocket-Key: Y2FiaW5ldC1iZW5jaC1rZQ==\r\n\r\n"));
        String reply = "";
        for (ByteBuffer bytes = ByteBuffer.allocate(1024); !reply.endsWith("\r\n\r\n"); bytes.clear()) {
            if (channel.read(bytes) < 0) throw new EOFException("the host refused a WebSocket");
            reply += StandardCharsets.US_ASCII.decode(bytes.flip());
        }
    }

    @Override
    public SocketChannel channel() {
        return channel;
    }

    @Override
    public void send(byte[] packet, int length, ByteBuffer scratch) throws IOException {
        scratch.clear().put(FINAL_BINARY);
        if (length < LENGTH_FOLLOWS) scratch.put((byte) (MASKED | length));
        else scratch.put((byte) (MASKED | LENGTH_FOLLOWS)).putShort((short) length);
        for (int i = 0; i < Integer.BYTES; i++) scratch.put(MASK);
        for (int i = 0; i < length; i++) scratch.put((byte) (packet[i] ^ MASK));
        channel.write(scratch.flip());
        if (scratch.hasRemaining()) throw new IOException("the host stopped reading a WebSocket");
    }

    @Override
    public void read(ByteBuffer scratch, Consumer<ByteBuffer> packets) throws IOException {
        if (channel.read(scratch.clear().put(partial)) < 0) throw new EOFException("the host closed a WebSocket");
        int end = scratch.flip().limit();
        int at = 0;
        while (end - at >= 2) {
            int length = scratch.get(at + 1);
            int start = at + (length == LENGTH_FOLLOWS ? 4 : 2);
            if (length == LENGTH_FOLLOWS && start <= end) length = scratch.getShort(at + 2);
            if (start + length > end) break;
            if (scratch.get(at) == FINAL_BINARY)
                packets.accept(scratch.limit(start + length).position(start));
            scratch.limit(end);
            at = start + length;
        }
        partial = at == end ? NOTHING : new byte[end - at];
        scratch.get(at, partial);
    }
}
