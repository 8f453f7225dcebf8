package cabinet.server.transport;

import cabinet.server.seat.PacketIngress;
import cabinet.server.seat.Peer;
import cabinet.wire.Packets;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;

/** One thread and its share of the game's WebSockets, which it both reads and writes. */
final class WebSocketTransport extends NettyTransport {
    /** Far above a packet, so that an oversized one is counted and dropped like a datagram. */
    private static final int MAX_MESSAGE_BYTES = 64 * 1024;

    private static final WebSocketDecoderConfig FRAMES = WebSocketDecoderConfig.newBuilder()
            .maxFramePayloadLength(MAX_MESSAGE_BYTES)
            .build();

    /** A socket gets one small read in each round, so one that floods holds up no other. */
    private static final RecvByteBufAllocator ONE_READ = new FixedRecvByteBufAllocator(2048).maxMessagesPerRead(1);

    /** Linux would queue megabytes of stale state for a reader that has stopped. */
    private static final int SEND_BUFFER_BYTES = 32 * 1024;

    /** A peer is not ready from when this much waits for room in that buffer until nothing does. */
    private static final WriteBufferWaterMark BACKLOG = new WriteBufferWaterMark(1, 2 * Packets.MAX_BYTES);

    WebSocketTransport(String name, PacketIngress ingress) {
        super(
                new SocketLoop(name, strategy -> NioIoHandler.newFactory(SelectorProvider.provider(), strategy)),
                ingress);
    }

    /** Takes a socket whose handshake is done. */
    @SuppressWarnings("FutureReturnValueIgnored") // A socket that cannot be registered is closed.
    void adopt(SocketChannel socket, Runnable uncount) {
        NioSocketChannel channel = new NioSocketChannel(socket);
        channel.closeFuture().addListener(closed -> uncount.run());
        channel.config()
                .setSendBufferSize(SEND_BUFFER_BYTES)
                .setWriteBufferWaterMark(BACKLOG)
                .setRecvByteBufAllocator(ONE_READ);
        channel.pipeline()
                .addLast(
                        new WebSocket13FrameEncoder(false),
                        new WebSocket13FrameDecoder(FRAMES),
                        new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                        new WebSocketPeer(channel, this, uncount));
        loop.events.register(channel);
    }

    @Override
    public void write(Peer peer, byte[] packet, int offset, int length) {
        ((WebSocketPeer) peer).write(packet, offset, length);
    }
}
