package cabinet.server.transport;

import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import io.netty.buffer.ByteBuf;

/** A transport on real sockets. Its thread also reads them, and takes what comes in to the ingress. */
abstract class NettyTransport implements Transport, AutoCloseable {
    /** One more than a packet may have, so that an oversized one is seen to be so. */
    static final int READ_BYTES = Packets.MAX_BYTES + 1;

    final SocketLoop loop;
    private final PacketIngress ingress;
    private final byte[] received = new byte[READ_BYTES];
    private final WireReader reader = new WireReader();

    NettyTransport(SocketLoop loop, PacketIngress ingress) {
        this.loop = loop;
        this.ingress = ingress;
    }

    /** On the transport's thread. Returns whether the packet came from someone with a right to a seat. */
    final boolean receive(Peer sender, ByteBuf packet) {
        int length = Math.min(packet.readableBytes(), READ_BYTES);
        packet.readBytes(received, 0, length);
        return ingress.receive(sender, reader.over(received, 0, length));
    }

    @Override
    public final void execute(Runnable task) {
        loop.execute(task);
    }

    @Override
    public final void close() {
        loop.close();
    }
}
