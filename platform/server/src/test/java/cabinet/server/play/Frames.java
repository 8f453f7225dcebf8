package cabinet.server.play;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;

/** A WebSocket client driven frame by frame, so that it can do what a library would not. */
final class Frames implements AutoCloseable {
    static final int CONTINUATION = 0;
    static final int BINARY = 2;
    static final int CLOSE = 8;
    static final int PING = 9;
    static final int PONG = 10;

    /** The head of the latest HTTP reply. */
    String reply;

    private final Socket socket;
    private final DataInputStream in;

    Frames(String url) throws IOException {
        this(URI.create(url), handshake(url.substring(url.indexOf("/play"))));
    }

    Frames(URI host, String request) throws IOException {
        socket = new Socket(host.getHost(), host.getPort());
        socket.setSoTimeout(20_000);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
        ask(request);
    }

    void ask(String request) throws IOException {
        sendRaw(request.getBytes(US_ASCII));
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        while (!head.toString(US_ASCII).endsWith("\r\n\r\n")) head.write(in.readByte());
        reply = head.toString(US_ASCII);
    }

    /** The key is the example of RFC 6455. */
    static String handshake(String path) {
        return """
                GET %s HTTP/1.1
                Host: test
                Upgrade: WebSocket
                Connection: keep-alive, Upgrade
                Sec-WebSocket-Version: 13
                Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==
                Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits

                """.formatted(path).replace("\n", "\r\n");
    }

    /** For a payload of under 126 bytes. */
    static byte[] frame(int opcode, boolean last, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(6 + payload.length);
        frame.put((byte) (opcode | (last ? 0x80 : 0))).put((byte) (0x80 | payload.length));
        frame.putInt(0x01020304);
        for (int i = 0; i < payload.length; i++) frame.put((byte) (payload[i] ^ (i % 4 + 1)));
        return frame.array();
    }

    void send(int opcode, boolean last, byte[] payload) throws IOException {
        sendRaw(frame(opcode, last, payload));
    }

    void sendRaw(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    /** The payload of the next frame with this opcode. */
    byte[] await(int opcode) throws IOException {
        while (true) {
            int kind = in.readByte() & 0x0F;
            int length = in.readByte();
            byte[] payload = in.readNBytes(length == 126 ? in.readUnsignedShort() : length);
            if (kind == opcode) return payload;
        }
    }

    int awaitClose() throws IOException {
        return ByteBuffer.wrap(await(CLOSE)).getShort();
    }

    boolean hasEnded() throws IOException {
        return in.read() < 0;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
