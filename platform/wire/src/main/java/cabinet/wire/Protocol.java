package cabinet.wire;

import java.util.Arrays;
import java.util.Optional;

/** How a client connects: the protocol byte of a user ID. */
public enum Protocol {
    UDP(1),
    WEBSOCKET(2),
    SEALED_UDP(3);

    private final int code;

    Protocol(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    /** The most that a packet may have before any seal is put on it. */
    public int packetBytes() {
        return this == SEALED_UDP ? Packets.MAX_BYTES - Seal.OVERHEAD_BYTES : Packets.MAX_BYTES;
    }

    public static Optional<Protocol> of(int code) {
        return Arrays.stream(values()).filter(protocol -> protocol.code == code).findFirst();
    }
}
