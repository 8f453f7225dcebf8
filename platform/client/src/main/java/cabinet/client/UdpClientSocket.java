package cabinet.client;

import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** A datagram socket of its own for one connection. An error on it, such as an unreachable port, closes it. */
final class UdpClientSocket implements ClientSocket {
    private final DatagramChannel channel = DatagramChannel.open();
    private final ByteBuffer buffer = ByteBuffer.allocate(Packets.MAX_BYTES);
    private final WireReader reader = new WireReader();

    UdpClientSocket(InetSocketAddress host, ClientLoop loop, Receiver receiver) throws IOException {
        try {
            channel.connect(host);
            loop.whenReadable(channel, () -> read(receiver));
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw new IOException("cannot send UDP to " + host, e);
        }
    }

    @Override
    public void send(byte[] bytes, int length) {
        try {
            channel.write(ByteBuffer.wrap(bytes, 0, length));
        } catch (IOException e) {
            close();
        }
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(Receiver receiver) {
        try {
            if (channel.read(buffer.clear()) > 0) receiver.receive(reader.over(buffer.array(), 0, buffer.position()));
        } catch (IOException e) {
            close();
        }
    }
}
