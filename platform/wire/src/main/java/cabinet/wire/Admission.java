package cabinet.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * The host's reply to a join, rejoin or watch: all that a client needs in order to connect.
 *
 * @param key of the {@link Seal}, in hex; only for protocol 3
 * @param stayId in an endless match, the ID that this seat's result will have
 * @param screen true for a room's shared screen, and otherwise absent
 */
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
        String name,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String key,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String stayId,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean screen) {
    /** With none of the fields that may be absent. */
    public Admission(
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
            String name) {
        this(
                userId, ticket, host, port, socketUrl, schemaUrl, viewUrl, matchId, gameType, version, name, null, null,
                null);
    }

    public Protocol protocol() {
        return Protocol.of(UserId.protocol(userId))
                .orElseThrow(() -> new IllegalArgumentException("the user ID names an unknown protocol"));
    }
}
