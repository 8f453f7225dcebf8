package cabinet.client;

import cabinet.wire.WireReader;

/** One connection's way to the host, used on the loop's thread. What cannot be sent is lost, like any packet. */
interface ClientSocket {
    void send(byte[] bytes, int length);

    boolean isOpen();

    void close();

    /** Takes each packet that arrives, on the loop's thread. */
    @FunctionalInterface
    interface Receiver {
        void receive(WireReader packet);
    }
}
