package cabinet.server.seat;

/**
 * One active stretch of a seat. It is the seat's generation: queued input lives in it and queued output names it, so
 * nothing meant for one holder can reach the next.
 */
public final class Connection {
    private final Peer peer;
    private final long key;
    private final Inbox inbox = new Inbox();
    private volatile boolean closed;

    Connection(Peer peer, long key) {
        this.peer = peer;
        this.key = key;
    }

    public Peer peer() {
        return peer;
    }

    public Inbox inbox() {
        return inbox;
    }

    public boolean isClosed() {
        return closed;
    }

    long key() {
        return key;
    }

    boolean isFrom(Peer sender, long sentKey) {
        return key == sentKey && peer.equals(sender);
    }

    /** Ends the connection with "disconnect" or "timed out". */
    void close(int header) {
        closed = true;
        peer.hangUp(new byte[] {(byte) header});
    }
}
