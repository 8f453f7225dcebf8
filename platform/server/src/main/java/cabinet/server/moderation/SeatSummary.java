package cabinet.server.moderation;

import cabinet.server.identity.Guest;
import cabinet.server.match.LiveMatch;
import cabinet.server.seat.Seat;
import org.jspecify.annotations.Nullable;

/** A seat as admins see it. */
public record SeatSummary(
        int userId,
        String name,
        @Nullable String identity,
        String address,
        boolean spectator,
        boolean connected,
        String matchId,
        String gameName) {
    public static SeatSummary of(Seat seat, LiveMatch match) {
        Guest guest = seat.guest();
        return new SeatSummary(
                seat.userId(),
                seat.name(),
                guest.identity(),
                guest.address().getHostAddress(),
                seat.isSpectator(),
                seat.connection() != null,
                match.matchId(),
                match.gameVersion().info().schema().name());
    }
}
