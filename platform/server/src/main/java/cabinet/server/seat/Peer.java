package cabinet.server.seat;

import cabinet.wire.Protocol;

/** The far end of a transport: a UDP address or one WebSocket. Equal peers are the same end. Any thread may call. */
public interface Peer {
    long NO_ENDPOINT = -1;

    Protocol protocol();

    /** The whole of the peer's identity as one number, if it fits: comparing that touches no other object. */
    default long endpoint() {
        return NO_ENDPOINT;
    }

    /** Sends one packet outside any tick, or drops it if the peer is backed up. Never blocks. */
    void reply(byte[] packet);

    /** Sends a last packet, and closes whatever the transport holds open. */
    void hangUp(byte[] packet);

    /** False once the transport knows that the other side is gone. */
    boolean isOpen();

    /** False while earlier packets are still on their way out. */
    boolean isReady();
}
