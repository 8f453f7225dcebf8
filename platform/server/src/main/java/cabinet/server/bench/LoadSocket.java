package cabinet.server.bench;

import cabinet.wire.Admission;
import cabinet.wire.Protocol;
import cabinet.wire.UserId;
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
        if (UserId.protocol(seat.userId()) == Protocol.WEBSOCKET.code()) {
            URI url = URI.create(seat.socketUrl());
            return new LoadWebSocket(address, url.getRawPath() + "?" + url.getRawQuery());
        }
        return new Udp(DatagramChannel.open().connect(address));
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
}
