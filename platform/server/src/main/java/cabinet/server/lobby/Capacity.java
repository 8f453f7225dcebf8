package cabinet.server.lobby;

import cabinet.server.http.Problem;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.Matches;
import cabinet.server.seat.Guest;
import cabinet.wire.JoinError;
import java.time.Duration;

/** Refuses a new match rather than let it slow those that are running. */
public record Capacity(Matches matches) implements Gate {
    private static final Duration START_PATIENCE = Duration.ofSeconds(2);

    @Override
    public void checkNewMatch(Guest guest) {
        if (matches.areStrained()) throw full();
    }

    /** A room may have been opened long ago, when the host was idle. */
    @Override
    public void checkStart(LiveMatch match) {
        if (matches.wouldBeStrainedBy(match)) throw full();
    }

    /** Waits for the room's turn, so the caller must hold no lock. */
    void start(Room room) {
        try {
            if (!matches.startTurns().take(START_PATIENCE, room::start)) throw full();
        } catch (InterruptedException shuttingDown) {
            Thread.currentThread().interrupt();
            throw full();
        }
    }

    private static Problem full() {
        return Refusals.of(
                JoinError.UNAVAILABLE, "server full: another match would slow those being played; try again shortly");
    }
}
