package cabinet.server.lobby;

import cabinet.server.http.Problem;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.seat.Guest;
import cabinet.wire.JoinError;

/** Refuses a new match rather than let it slow those that are running. */
public record Capacity(Matches matches) implements Gate {
    @Override
    public void checkNewMatch(Guest guest) {
        if (matches.areStrained()) throw full();
    }

    /** A room may have been opened long ago, when the host was idle. */
    @Override
    public void checkStart(LiveMatch match) {
        if (matches.wouldBeStrainedBy(match)) throw full();
    }

    private static Problem full() {
        return Refusals.of(
                JoinError.UNAVAILABLE, "server full: another match would slow those being played; try again shortly");
    }
}
