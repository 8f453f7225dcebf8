package cabinet.server.transport;

import cabinet.server.seat.Door;
import cabinet.server.seat.Peer;
import cabinet.wire.Packets;
import cabinet.wire.Protocol;
import cabinet.wire.WireReader;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** One client's WebSocket. It counts its unfinished writes, so that a slow reader gets fewer packets. */
final class WebSocketPeer implements Peer, Callback {
    /** A match packs no more for a peer with this many unfinished. */
    private static final int READY_BELOW = 2;

    /** Room for the batches already packed when the reader stopped; past it, packets are dropped. */
    private static final int MAX_UNFINISHED = 64;

    /** A socket that sends this many packets in a row with no right to a seat is closed. */
    private static final int MAX_REFUSED = 200;

    private final Session session;
    private final Executor courier;
    private final AtomicInteger unfinished = new AtomicInteger();
    private volatile boolean open = true;

    // Jetty delivers one socket's messages one at a time.
    private final WireReader reader = new WireReader();
    private byte[] received = new byte[Packets.HELLO_BYTES];
    private int refused;

    WebSocketPeer(Session session, Executor courier) {
        this.session = session;
        this.courier = courier;
    }

    void receive(ByteBuffer message, Door door) {
        int length = Math.min(message.remaining(), Packets.MAX_BYTES + 1);
        if (length > received.length) received = new byte[length];
        message.get(received, 0, length);
        refused = door.receive(this, reader.over(received, 0, length)) ? 0 : refused + 1;
        if (refused == MAX_REFUSED) session.close(StatusCode.POLICY_VIOLATION, "no seat", Callback.NOOP);
    }

    void closed() {
        open = false;
    }

    @Override
    public Protocol protocol() {
        return Protocol.WEBSOCKET;
    }

    @Override
    public void reply(byte[] packet) {
        if (unfinished.get() >= MAX_UNFINISHED) return;
        unfinished.incrementAndGet();
        session.sendBinary(ByteBuffer.wrap(packet), this);
    }

    /** The caller may be a match's thread or hold the seats' lock, so the writing is left to the courier. */
    @Override
    public void hangUp(byte[] packet) {
        if (!open) return;
        open = false;
        courier.execute(() -> {
            reply(packet);
            if (isReady()) session.close(StatusCode.NORMAL, null, Callback.NOOP);
            else session.disconnect();
        });
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public boolean isReady() {
        return unfinished.get() < READY_BELOW;
    }

    @Override
    public void succeed() {
        unfinished.decrementAndGet();
    }

    @Override
    public void fail(Throwable cause) {
        unfinished.decrementAndGet();
        open = false;
    }
}
