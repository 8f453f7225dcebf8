package cabinet.server.transport;

import cabinet.server.seat.Peer;
import java.util.concurrent.Executor;

/** A thread that writes matches' packets to their peers, so that no match's thread ever does. */
public interface Transport extends Executor {
    /** On the transport's thread, for a peer of its own protocol. The bytes are good only during the call. */
    void write(Peer peer, byte[] bytes, int offset, int length);

    /** On the transport's thread, after a batch's last write. */
    default void flush() {}
}
