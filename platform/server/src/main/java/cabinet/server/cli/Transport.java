package cabinet.server.cli;

import cabinet.wire.Protocol;

/** The values of {@code --transport}. */
enum Transport {
    UDP(Protocol.UDP),
    WS(Protocol.WEBSOCKET);

    final Protocol protocol;

    Transport(Protocol protocol) {
        this.protocol = protocol;
    }
}
