package cabinet.engine.replication;

/** Told of all that one viewer is sent. */
public interface SentListener {
    void sent(WireRecord record, boolean present);

    /** The body is an event as viewers get it, beginning with its index. */
    void emitted(byte[] body);
}
