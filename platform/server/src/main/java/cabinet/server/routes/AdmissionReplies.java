package cabinet.server.routes;

import cabinet.server.cluster.Cluster;
import cabinet.server.match.ReservedSeat;
import cabinet.server.refusal.RequestRefusal;
import cabinet.server.seat.Departure;
import cabinet.wire.Admission;
import cabinet.wire.JoinError;
import cabinet.wire.UserId;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** Answers a request with the seat that it got. */
public record AdmissionReplies(PublicAddresses addresses, Cluster cluster) {
    void send(ReservedSeat reserved, Context request) {
        // The first seat means a new match, and the next match is placed by this host's load.
        if (UserId.player(reserved.reservation().seat().userId()) == 0) cluster.announceNow();
        request.json(of(List.of(reserved), request).get(0));
    }

    /** For seats of one match. It throws if the game refuses any of them. */
    List<Admission> of(List<ReservedSeat> seats, Context request) {
        for (ReservedSeat seat : seats) {
            Optional<String> refusal = seat.awaitRefusal();
            if (refusal.isPresent())
                throw RequestRefusal.of(JoinError.NOT_ALLOWED, refusal.get())
                        .with("reason", Departure.REFUSED)
                        .with("name", seat.reservation().seat().guest().name());
        }
        // Or a kill could leave the client with a ticket that no host has heard of.
        seats.get(0).match().seatsSaved().join();
        return seats.stream().map(seat -> addresses.admission(seat, request)).toList();
    }
}
