package cabinet.server.bench;

import cabinet.wire.Admission;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.Seal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectableChannel;
import java.util.function.Consumer;

/** A load client's socket, which costs the generator as little as it can: the machine is shared with the host. */
interface LoadSocket {
    static LoadSocket to(Admission seat) throws IOException {
        InetSocketAddress address = new InetSocketAddress(seat.host(), seat.port());
        if (seat.protocol() == Protocol.WEBSOCKET) {
            URI url = URI.create(seat.socketUrl());
            return new LoadWebSocket(address, url.getRawPath() + "?" + url.getRawQuery());
        }
        Udp udp = new Udp(DatagramChannel.open().connect(address));
        return seat.key() == null
                ? udp
                : new Sealed(udp, Seal.forClient(seat), new byte[Packets.MAX_BYTES], new byte[Packets.MAX_BYTES]);
    }

    SelectableChannel channel();

    /** The scratch buffer is direct, and free for the call's use. */
    void send(byte[] packet, int length, ByteBuffer scratch) throws IOException;

    /** Hands over packets that have arrived, each as the remaining bytes of a buffer. */
    void read(ByteBuffer scratch, Consumer<ByteBuffer> packets) throws IOException;

    /** A connected datagram socket. */
    record Udp(DatagramChannel channel) implements LoadSocket {
        @Override
        public void send(byte[] packet, int length, ByteBuffer scratch) throws IOException {
            channel.write(scratch.clear().put(packet, 0, length).flip());
        }

        @Override
        public void read(ByteBuffer scratch, Consumer<ByteBuffer> packets) throws IOException {
            if (channel.read(scratch.clear()) > 0) packets.accept(scratch.flip());
        }
    }

    /** The same in protocol 3. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Sealed(Udp udp, Seal seal, byte[] sealed, byte[] opened) implements LoadSocket {
        @Override
        public SelectableChannel channel() {
            return udp.channel;
        }

        @Override
        public void send(byte[] packet, int length, ByteBuffer scratch) throws IOException {
            udp.send(sealed, seal.seal(packet, 0, length, sealed), scratch);
        }

        @Override
        public void read(ByteBuffer scratch, Consumer<ByteBuffer> packets) throws IOException {
            udp.read(scratch, datagram -> {
                int size = datagram.remaining();
                datagram.get(sealed, 0, size);
                int length = seal.open(sealed, size, opened);
                if (length != Seal.REFUSED) packets.accept(ByteBuffer.wrap(opened, 0, length));
            });
        }
    }
}
