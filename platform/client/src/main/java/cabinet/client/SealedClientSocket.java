package cabinet.client;

import cabinet.wire.Packets;
import cabinet.wire.Seal;
import cabinet.wire.Unsealer;
import cabinet.wire.WireReader;
import java.io.IOException;
import java.net.InetSocketAddress;

/** A datagram socket for protocol 3. What does not open under the seal is dropped. */
final class SealedClientSocket implements ClientSocket {
    private final Seal seal;
    private final Receiver receiver;
    private final UdpClientSocket socket;
    private final byte[] sealed = new byte[Packets.MAX_BYTES];
    private final Unsealer unsealer = new Unsealer();

    SealedClientSocket(InetSocketAddress host, Seal seal, ClientLoop loop, Receiver receiver) throws IOException {
        this.seal = seal;
        this.receiver = receiver;
        this.socket = new UdpClientSocket(host, loop, this::open);
    }

    @Override
    public void send(byte[] bytes, int length) {
        if (length + Seal.OVERHEAD_BYTES <= sealed.length) socket.send(sealed, seal.seal(bytes, 0, length, sealed));
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public void close() {
        socket.close();
    }

    private void open(WireReader datagram) {
        WireReader packet = unsealer.open(seal, datagram);
        if (packet != null) receiver.receive(packet);
    }
}
