package cabinet.server.rooms;

import cabinet.server.match.LiveMatch;
import cabinet.server.matchmaking.Group;
import cabinet.server.matchmaking.JoinRequest;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Seat;
import cabinet.server.seat.Tickets;
import java.util.List;

/** The people in a room's waiting match, on their way into public play. */
record Party(LiveMatch from, List<Seat> seats) {
    /** Each loses their seat here, and on asking for it is given the ticket of the new one. */
    void move(Group.Seating seating) {
        List<JoinRequest> people =
                seats.stream().map(seat -> JoinRequest.like(seat.request())).toList();
        Group.Seats there = seating.seat(new Group(from.gameVersion().gameType(), false, people));
        for (int i = 0; i < seats.size(); i++)
            from.seats()
                    .free(
                            seats.get(i),
                            Tickets.Gone.of(Departure.MOVED, there.matchId())
                                    .leadingTo(there.tickets().get(i)));
    }
}
