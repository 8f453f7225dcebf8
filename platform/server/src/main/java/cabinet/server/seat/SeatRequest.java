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
 * @param screen whether it is for a room's shared screen
 */
public record SeatRequest(
        Guest guest,
        Protocol protocol,
        Map<String, Object> options,
        @Nullable Integer team,
        boolean placed,
        @Nullable SavedCopy saved,
        boolean screen) {
    public static SeatRequest plain(Guest guest, Protocol protocol) {
        return new SeatRequest(guest, protocol, Map.of(), null, false, null, false);
    }

    public static SeatRequest forScreen(Guest guest) {
        return new SeatRequest(guest, Protocol.WEBSOCKET, Map.of(), null, false, null, true);
    }

    /** The same, on a team that the host has chosen. */
    public SeatRequest placedOn(int chosen) {
        return new SeatRequest(guest, protocol, options, chosen, true, saved, screen);
    }

    SeatRequest askingFor(@Nullable Integer chosen) {
        return new SeatRequest(guest, protocol, options, chosen, placed, saved, screen);
    }
}
