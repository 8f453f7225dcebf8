package cabinet.server.cli;

import cabinet.wire.Protocol;

/** The values of {@code --transport}. */
enum TransportOption {
    SEALED(Protocol.SEALED_UDP),
    UDP(Protocol.UDP),
    WS(Protocol.WEBSOCKET);

    final Protocol protocol;

    TransportOption(Protocol protocol) {
        this.protocol = protocol;
    }
}
