package cabinet.server.http;

import java.time.Duration;

/**
 * What clients may hold open, and for how long. A school of 300 behind one address has up to 1,800 connections and 900
 * WebSockets.
 *
 * @param connections for HTTP, from one network
 * @param allConnections for HTTP, from all networks together
 * @param webSockets from one network, apart from those that hold a seat
 * @param headersWithin counted from the connection's opening or its last reply
 */
record ConnectionLimits(
        int connections,
        int allConnections,
        int webSockets,
        Duration headersWithin,
        Duration bodyWithin,
        Duration uploadWithin) {
    static final ConnectionLimits DEFAULT = new ConnectionLimits(
            3072, 20_000, 2048, Duration.ofMinutes(1), Duration.ofSeconds(30), Duration.ofMinutes(30));
}
