package cabinet.server.lobby;

import cabinet.server.match.Matches;
import cabinet.server.seat.Guest;
import cabinet.wire.JoinError;

/** Refuses a new match rather than let it slow those that are running. */
public record Capacity(Matches matches) implements Gate {
    @Override
    public void checkNewMatch(Guest guest) {
        if (matches.areStrained()) {
            throw Refusals.of(
                    JoinError.UNAVAILABLE,
                    "server full: another match would slow those being played; try again shortly");
        }
    }
}
