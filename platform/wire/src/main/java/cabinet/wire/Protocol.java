package cabinet.wire;

import java.util.Arrays;
import java.util.Optional;

/** How a client connects: the protocol byte of a user ID. */
public enum Protocol {
    UDP(1),
    WEBSOCKET(2);

    private final int code;

    Protocol(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public static Optional<Protocol> of(int code) {
        return Arrays.stream(values()).filter(protocol -> protocol.code == code).findFirst();
    }
}
