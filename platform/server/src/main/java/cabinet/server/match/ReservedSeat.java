package cabinet.server.match;

import cabinet.server.seat.Reservation;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A reservation and the match it is for. */
public record ReservedSeat(LiveMatch match, Reservation reservation) {
    /** Room for a script's runner to start. A refusal that comes later takes the seat from its holder instead. */
    private static final int ANSWERED_WITHIN_SECONDS = 5;

    /** Waits for the next tick of a game that may refuse people, and gives its reason if it does. */
    public Optional<String> awaitRefusal() {
        if (!match.gameVersion().info().mayRefuse()) return Optional.empty();
        return reservation
                .seat()
                .refusal()
                .completeOnTimeout(Optional.empty(), ANSWERED_WITHIN_SECONDS, TimeUnit.SECONDS)
                .join();
    }
}
