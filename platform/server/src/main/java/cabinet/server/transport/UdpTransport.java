package cabinet.server.transport;

import cabinet.server.seat.Door;
import cabinet.server.seat.Peer;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.WireReader;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramPacket;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The UDP socket and its one thread, which validates and queues what comes in and writes the matches' batches. */
public final class UdpTransport implements Courier, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    /** One more than a packet may have, so that an oversized datagram is seen to be so. */
    private static final int READ_BYTES = Packets.MAX_BYTES + 1;

    /** How many datagrams one system call takes in, on Linux. Netty prepares this many for every call, also a vain one. */
    private static final int READ_AT_ONCE = 16;

    /** Then the matches' batches get their turn, whatever floods in. */
    private static final int DATAGRAMS_PER_WAKE_UP = 512;

    private final Loop loop;
    private final Channel channel;

    public UdpTransport(InetSocketAddress address, Door door) throws IOException {
        boolean epoll = Epoll.isAvailable();
        int perRead = epoll ? READ_AT_ONCE : 1;
        loop = new Loop(
                "udp",
                strategy -> epoll
                        ? EpollIoHandler.newFactory(0, strategy)
                        : NioIoHandler.newFactory(SelectorProvider.provider(), strategy));
        ChannelFuture bound = new Bootstrap()
                .group(loop.events)
                .channel(epoll ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .option(ChannelOption.SO_RCVBUF, SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .option(
                        ChannelOption.WRITE_BUFFER_WATER_MARK,
                        new WriteBufferWaterMark(SOCKET_BUFFER_BYTES / 2, SOCKET_BUFFER_BYTES))
                .option(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(READ_BYTES * perRead).maxMessagesPerRead(DATAGRAMS_PER_WAKE_UP))
                .option(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, epoll ? READ_BYTES : null)
                .handler(new Listener(door))
                .bind(address)
                .awaitUninterruptibly();
        channel = bound.channel();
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
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) channel.localAddress();
    }

    @Override
    public long threadId() {
        return loop.threadId();
    }

    @Override
    public void execute(Runnable batch) {
        loop.execute(batch);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is lost like any other.
    public void write(Peer peer, byte[] bytes, int offset, int length) {
        if (!channel.isWritable()) return;
        ByteBuf buffer = channel.alloc().directBuffer(length).writeBytes(bytes, offset, length);
        channel.write(new DatagramPacket(buffer, ((Address) peer).address), channel.voidPromise());
    }

    @Override
    public void flush() {
        channel.flush();
    }

    @Override
    public void close() {
        loop.close();
    }

    private final class Listener extends SimpleChannelInboundHandler<DatagramPacket> {
        private final Door door;
        private final byte[] bytes = new byte[READ_BYTES];
        private final WireReader reader = new WireReader();

        private int read;

        Listener(Door door) {
            this.door = door;
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
            read++;
            int length = Math.min(READ_BYTES, datagram.content().readableBytes());
            datagram.content().readBytes(bytes, 0, length);
            door.receive(new Address(datagram.sender()), reader.over(bytes, 0, length));
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            if (read < DATAGRAMS_PER_WAKE_UP) loop.gather();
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
        private final InetSocketAddress address;

        Address(InetSocketAddress address) {
            this.address = address;
        }

        @Override
        public Protocol protocol() {
            return Protocol.UDP;
        }

        /** An IPv4 address is its own hash code. */
        @Override
        public long endpoint() {
            if (!(address.getAddress() instanceof Inet4Address ip)) return NO_ENDPOINT;
            return Integer.toUnsignedLong(ip.hashCode()) << Short.SIZE | address.getPort();
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // As for write.
        public void reply(byte[] packet) {
            if (!channel.isWritable()) return;
            channel.writeAndFlush(new DatagramPacket(Unpooled.wrappedBuffer(packet), address), channel.voidPromise());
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
            return other instanceof Address that && address.equals(that.address);
        }

        @Override
        public int hashCode() {
            return address.hashCode();
        }
    }
}
