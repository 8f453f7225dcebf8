package cabinet.wire;

import org.jspecify.annotations.Nullable;

/** The host's reply to a join, rejoin or watch: all that a client needs in order to connect. */
public record Admission(
        int userId,
        String ticket,
        String host,
        int port,
        String socketUrl,
        String schemaUrl,
        @Nullable String viewUrl,
        String matchId,
        String gameType,
        String version,
        String name) {}
