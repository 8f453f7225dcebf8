package cabinet.server.transport;

import cabinet.server.seat.Peer;
import cabinet.wire.Protocol;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.CodecException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.IOException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's WebSocket. */
@SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the socket, and that is noticed.
final class WebSocketPeer extends ChannelInboundHandlerAdapter implements Peer {
    private static final Logger LOG = LoggerFactory.getLogger(WebSocketPeer.class);

    /** A socket that sends this many packets in a row with no right to a seat is closed. */
    private static final int MAX_REFUSED = 200;

    /** So is one that no seat has used between two checks this far apart. */
    private static final int IDLE_SECONDS = 15;

    /** How long a client has to answer a close. Closing at once could reset the connection and lose the last packet. */
    private static final int LINGER_SECONDS = 2;

    private final Channel channel;
    private final WebSocketTransport transport;
    private final Runnable onSeated;
    private volatile boolean open = true;
    private volatile boolean ready = true;
    private volatile boolean heard;
    private volatile boolean written;

    // Only the socket's own thread touches these.
    private int refused;
    private boolean closing;

    /**
     * @param onSeated runs once a match writes to it, which proves a seat: one ticket gets any number of sockets welcomed
     */
    WebSocketPeer(Channel channel, WebSocketTransport transport, Runnable onSeated) {
        this.channel = channel;
        this.transport = transport;
        this.onSeated = onSeated;
    }

    /** The bytes are good only during the call. */
    void write(byte[] bytes, int offset, int length) {
        if (!open) return;
        if (!written) {
            written = true;
            onSeated.run();
        }
        send(frameOf(bytes, offset, length));
    }

    @Override
    public Protocol protocol() {
        return Protocol.WEBSOCKET;
    }

    @Override
    public void reply(byte[] packet) {
        if (open && ready) send(frameOf(packet, 0, packet.length));
    }

    /** The caller may be a match's thread or hold the seats' lock, so the writing is left to the transport. */
    @Override
    public void hangUp(byte[] packet) {
        if (!open) return;
        open = false;
        transport.execute(() -> {
            if (!closing) send(frameOf(packet, 0, packet.length));
            close(WebSocketCloseStatus.NORMAL_CLOSURE);
        });
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isReady() {
        return ready;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        Future<?> checks = context.executor()
                .scheduleWithFixedDelay(this::closeIfIdle, IDLE_SECONDS, IDLE_SECONDS, TimeUnit.SECONDS);
        channel.closeFuture().addListener(closed -> {
            open = false;
            checks.cancel(false);
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        WebSocketFrame frame = (WebSocketFrame) message;
        transport.loop.gather();
        try {
            if (frame instanceof BinaryWebSocketFrame) {
                if (!closing) receive(frame.content());
            } else if (frame instanceof PingWebSocketFrame) {
                if (open && ready) pong(frame.content());
            } else if (frame instanceof CloseWebSocketFrame) {
                close(WebSocketCloseStatus.NORMAL_CLOSURE);
                channel.close();
            }
        } finally {
            frame.release();
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        ready = channel.isWritable();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof IOException || cause instanceof CodecException) LOG.debug("A WebSocket failed", cause);
        else LOG.error("A WebSocket's reader failed on a packet", cause);
        if (cause instanceof TooLongFrameException) close(WebSocketCloseStatus.MESSAGE_TOO_BIG);
        else channel.close();
    }

    private void receive(ByteBuf packet) {
        if (transport.receive(this, packet)) {
            refused = 0;
            heard = true;
        } else if (++refused == MAX_REFUSED) {
            close(WebSocketCloseStatus.POLICY_VIOLATION);
        }
    }

    /** Flushed after the read, so that a stream of pings does not cost a system call each. */
    private void pong(ByteBuf ping) {
        channel.write(new PongWebSocketFrame(ping.retain()), channel.voidPromise());
        transport.execute(channel::flush);
    }

    private void closeIfIdle() {
        if (!heard && !written) close(WebSocketCloseStatus.POLICY_VIOLATION);
        heard = false;
        written = false;
    }

    private void close(WebSocketCloseStatus status) {
        if (closing) return;
        closing = true;
        open = false;
        send(new CloseWebSocketFrame(status));
        channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
    }

    private WebSocketFrame frameOf(byte[] bytes, int offset, int length) {
        return new BinaryWebSocketFrame(channel.alloc().directBuffer(length).writeBytes(bytes, offset, length));
    }

    private void send(WebSocketFrame frame) {
        channel.writeAndFlush(frame, channel.voidPromise());
    }
}
