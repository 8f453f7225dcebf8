package cabinet.server.transport;

import cabinet.server.seat.Peer;
import java.util.concurrent.Executor;

/** A thread that writes batches to sockets, so that no match's thread ever does. */
public interface Courier extends Executor {
    /** On the courier's thread, for a peer of its own transport. The bytes are good only during the call. */
    void write(Peer peer, byte[] bytes, int offset, int length);

    /** On the courier's thread, after a batch's last write. */
    void flush();

    long threadId();
}
