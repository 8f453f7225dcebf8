package cabinet.server.transport;

import cabinet.server.seat.Door;
import cabinet.server.seat.Peer;
import cabinet.wire.Protocol;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SelectStrategyFactory;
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
public final class UdpTransport extends Courier {
    private static final Logger LOG = LoggerFactory.getLogger(UdpTransport.class);
    private static final int SOCKET_BUFFER_BYTES = 4 << 20;

    /** How many datagrams one system call takes in, on Linux. Netty prepares this many for every call, also a vain one. */
    private static final int READ_AT_ONCE = 16;

    /** Then the matches' batches get their turn, whatever floods in. */
    private static final int DATAGRAMS_PER_WAKE_UP = 512;

    private final Channel channel;

    public UdpTransport(InetSocketAddress address, Door door) throws IOException {
        super(new Loop("udp", UdpTransport::io), door);
        boolean epoll = Epoll.isAvailable();
        int perRead = epoll ? READ_AT_ONCE : 1;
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
                .handler(new Listener())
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
    @SuppressWarnings("FutureReturnValueIgnored") // A datagram that cannot be sent is lost like any other.
    void write(Peer peer, byte[] bytes, int offset, int length) {
        if (!channel.isWritable()) return;
        ByteBuf buffer = channel.alloc().directBuffer(length).writeBytes(bytes, offset, length);
        channel.write(new DatagramPacket(buffer, ((Address) peer).address), channel.voidPromise());
    }

    @Override
    void flush() {
        channel.flush();
    }

    private static IoHandlerFactory io(SelectStrategyFactory strategy) {
        return Epoll.isAvailable()
                ? EpollIoHandler.newFactory(0, strategy)
                : NioIoHandler.newFactory(SelectorProvider.provider(), strategy);
    }

    private final class Listener extends SimpleChannelInboundHandler<DatagramPacket> {
        private int read;

        @Override
        protected void channelRead0(ChannelHandlerContext context, DatagramPacket datagram) {
            read++;
            receive(new Address(datagram.sender()), datagram.content());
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
