package cabinet.server.transport;

import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.server.seat.SealedPeer;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The UDP port and its one thread, which validates and queues what comes in and writes the matches' batches. */
final class UdpTransport extends NettyTransport {
    private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    private final UdpSockets sockets;
    private final InetSocketAddress address;
    private final byte[] sealedBytes = new byte[Packets.MAX_BYTES];

    UdpTransport(InetSocketAddress address, PacketIngress ingress) throws IOException {
        this(address, ingress, SOCKET_BUFFER_BYTES);
    }

    UdpTransport(InetSocketAddress address, PacketIngress ingress, int bufferBytes) throws IOException {
        super(new SocketLoop("udp", UdpChannels::io), ingress);
        sockets = new UdpSockets(new UdpChannels(loop, DatagramReader::new, bufferBytes));
        var bound = loop.events.submit(() -> sockets.listen(address)).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            close();
            throw new IOException(
                    "cannot listen for UDP on %s:%d (%s); choose another --udp-port or --udp-host"
                            .formatted(
                                    address.getHostString(),
                                    address.getPort(),
                                    bound.cause().getMessage()),
                    bound.cause());
        }
        this.address = bound.getNow();
    }

    InetSocketAddress address() {
        return address;
    }

    @Override
    public void write(Peer peer, byte[] bytes, int offset, int length) {
        if (peer instanceof SealedPeer to)
            send((Address) to.address(), sealedBytes, 0, to.seal().seal(bytes, offset, length, sealedBytes));
        else send((Address) peer, bytes, offset, length);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is lost like any other.
    private void send(Address to, byte[] bytes, int offset, int length) {
        Channel channel = sockets.forBatch(to.local);
        if (!channel.isWritable()) return;
        ByteBuf buffer = channel.alloc().directBuffer(length).writeBytes(bytes, offset, length);
        channel.write(new DatagramPacket(buffer, to.remote), channel.voidPromise());
    }

    @Override
    public void flush() {
        sockets.flush();
    }

    private final class DatagramReader extends SimpleChannelInboundHandler<DatagramPacket> {
        private int read;

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
            read++;
            receive(new Address(datagram.sender(), datagram.recipient()), datagram.content());
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (read < UdpChannels.DATAGRAMS_PER_WAKE_UP) loop.gather();
            read = 0;
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            // Anyone can cause a failed send, by forging an unreachable sender.
            if (cause instanceof IOException) LOG.debug("A datagram was lost", cause);
            else LOG.error("The UDP listener failed on a packet", cause);
        }
    }

    private final class Address implements Peer {
        private final InetSocketAddress remote;

        /** Where the peer sent its packet, and so where answers must come from. No part of who the peer is. */
        private final InetSocketAddress local;

        Address(InetSocketAddress remote, InetSocketAddress local) {
            this.remote = remote;
            this.local = local;
        }

        @Override
        public Protocol protocol() {
            return Protocol.UDP;
        }

        /** An IPv4 address is its own hash code. */
        @Override
        public long endpoint() {
            if (!(remote.getAddress() instanceof Inet4Address ip)) return NO_ENDPOINT;
            return Integer.toUnsignedLong(ip.hashCode()) << Short.SIZE | remote.getPort();
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // As for send.
        public void reply(byte[] packet) {
            if (!loop.events.inEventLoop()) {
                execute(() -> reply(packet));
                return;
            }
            Channel channel = sockets.forReply(local);
            if (!channel.isWritable()) return;
            channel.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(packet), remote), channel.voidPromise());
        }

        @Override
        public void hangUp(byte[] packet) {
            reply(packet);
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isReady() {
            return true;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Address that && remote.equals(that.remote);
        }

        @Override
        public int hashCode() {
            return remote.hashCode();
        }
    }
}
