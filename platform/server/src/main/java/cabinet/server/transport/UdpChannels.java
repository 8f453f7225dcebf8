package cabinet.server.transport;

import io.netty.channel.Channel;
import io.netty.channel.ChannelConfig;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.SelectStrategyFactory;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.spi.SelectorProvider;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the UDP transport's Netty channels: with epoll on Linux, and with NIO elsewhere. */
record UdpChannels(SocketLoop loop, Supplier<ChannelHandler> listeners, int bufferBytes) {
    private static final Logger LOG = LoggerFactory.getLogger(UdpChannels.class);

    /** Then the matches' batches get their turn, whatever floods in. */
    static final int DATAGRAMS_PER_WAKE_UP = 512;

    /**
     * How many datagrams one system call takes in, on Linux. Netty prepares this many for every call, also a vain one.
     */
    private static final int READ_AT_ONCE = 16;

    static IoHandlerFactory io(SelectStrategyFactory strategy) {
        return Epoll.isAvailable()
                ? EpollIoHandler.newFactory(0, strategy)
                : NioIoHandler.newFactory(SelectorProvider.provider(), strategy);
    }

    /** On the loop's thread, where each step is done at once. A Bootstrap would put off binding until a later task. */
    Channel bind(InetSocketAddress address, boolean besideWildcard) throws IOException {
        Channel channel = Epoll.isAvailable() ? new EpollDatagramChannel() : new NioDatagramChannel();
        configure(channel.config(), address.getAddress().isAnyLocalAddress());
        channel.config().setOption(ChannelOption.SO_REUSEADDR, besideWildcard);
        channel.pipeline().addLast(listeners.get());
        loop.events.register(channel).syncUninterruptibly();
        ChannelFuture bound = channel.bind(address).awaitUninterruptibly();
        if (!bound.isSuccess()) {
            var unused = channel.close();
            throw new IOException(bound.cause().getMessage(), bound.cause());
        }
        channel.config().setOption(ChannelOption.SO_REUSEADDR, false);
        return channel;
    }

    void sayIfCapped(Channel channel) {
        ChannelConfig config = channel.config();
        int reported = Math.min(config.getOption(ChannelOption.SO_RCVBUF), config.getOption(ChannelOption.SO_SNDBUF));
        // Linux reports twice what it granted. NIO corrects for that, and epoll does not.
        int granted = Epoll.isAvailable() ? reported / 2 : reported;
        if (granted >= bufferBytes) return;
        LOG.warn(
                "The kernel caps UDP buffers at {} KiB, so a busy host may lose packets; on Linux, raise the cap with:"
                        + " sysctl -w net.core.rmem_max={} net.core.wmem_max={}",
                granted / 1024,
                bufferBytes,
                bufferBytes);
    }

    /** NIO ignores epoll's options. */
    private void configure(ChannelConfig config, boolean wildcard) {
        // Netty learns where a datagram was sent only when it reads one at a time. Players soon leave the wildcard.
        int perRead = Epoll.isAvailable() && !wildcard ? READ_AT_ONCE : 1;
        config.setOption(EpollChannelOption.IP_RECVORIGDSTADDR, wildcard);
        config.setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, NettyTransport.READ_BYTES);
        config.setRecvByteBufAllocator(new FixedRecvByteBufAllocator(NettyTransport.READ_BYTES * perRead)
                .maxMessagesPerRead(DATAGRAMS_PER_WAKE_UP));
        config.setOption(ChannelOption.SO_RCVBUF, bufferBytes);
        config.setOption(ChannelOption.SO_SNDBUF, bufferBytes);
        config.setWriteBufferWaterMark(new WriteBufferWaterMark(bufferBytes / 2, bufferBytes));
    }
}
