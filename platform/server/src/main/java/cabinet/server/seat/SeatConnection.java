package cabinet.server.seat;

/**
 * One active stretch of a seat. It is the seat's generation: queued input and output name it, so
 * nothing meant for one holder can reach the next.
 */
public final class SeatConnection {
    private final Peer peer;
    private final long key;
    private final long endpoint;
    private final int userId;
    private volatile boolean closed;

    // Its use of the inbox, guarded by the inbox's lock.
    int round;
    int packetsThisRound;
    int bytesThisRound;

    SeatConnection(int userId, Peer peer, long key) {
        this.userId = userId;
        this.endpoint = peer.endpoint();
        this.peer = peer;
        this.key = key;
    }

    public Peer peer() {
        return peer;
    }

    public int userId() {
        return userId;
    }

    public boolean isClosed() {
        return closed;
    }

    long key() {
        return key;
    }

    boolean isFrom(Peer sender, long sentKey) {
        return key == sentKey && (endpoint == Peer.NO_ENDPOINT ? peer.equals(sender) : endpoint == sender.endpoint());
    }

    /** Ends the connection with "disconnect" or "timed out". */
    void close(int header) {
        closed = true;
        peer.hangUp(new byte[] {(byte) header});
    }
}
