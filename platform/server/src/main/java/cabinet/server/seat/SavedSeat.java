package cabinet.server.seat;

import cabinet.wire.Ticket;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to give a seat back to its holder on another host.
 *
 * @param serial counts the match's seats as they are given out
 * @param ticket a digest, as is the superseded one
 * @param lastEvent roughly the number of the last event that its client was sent
 */
public record SavedSeat(
        int serial,
        int userId,
        SeatRequest request,
        String name,
        String ticket,
        @Nullable String superseded,
        int lastEvent) {
    public boolean isOpenedBy(Ticket presented) {
        String digest = Tickets.digestOf(presented);
        return digest.equals(ticket) || digest.equals(superseded);
    }
}
