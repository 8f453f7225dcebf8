package cabinet.server.seat;

import cabinet.server.identity.Guest;
import cabinet.wire.Protocol;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest asks of a seat, checked against its game type.
 *
 * @param team an index into the game type's teams
 * @param placed whether the host chose that team
 * @param saved null unless the game type saves and the guest has an identity
 */
public record SeatRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable Integer team,
        boolean placed,
        @Nullable SavedCopy saved) {
    public static SeatRequest plain(Guest guest, Protocol protocol) {
        return new SeatRequest(guest, protocol, Map.of(), null, false, null);
    }

    /** The same, on a team that the host has chosen. */
    public SeatRequest placedOn(int chosen) {
        return new SeatRequest(guest, protocol, options, chosen, true, saved);
    }

    SeatRequest askingFor(@Nullable Integer chosen) {
        return new SeatRequest(guest, protocol, options, chosen, placed, saved);
    }
}
