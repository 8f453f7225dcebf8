package cabinet.server.seat;

import cabinet.server.identity.Guest;
import cabinet.wire.Protocol;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest asks of a seat, checked against its game type.
 *
 * @param team an index into the game type's teams
 */
public record SeatRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable Integer team) {}
