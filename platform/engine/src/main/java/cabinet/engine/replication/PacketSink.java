package cabinet.engine.replication;

/** Takes a viewer's packets. The bytes are good only during the call. */
@FunctionalInterface
public interface PacketSink {
    void accept(byte[] bytes, int length);
}
