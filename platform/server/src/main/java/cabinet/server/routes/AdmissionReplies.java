package cabinet.server.routes;

import cabinet.server.cluster.Cluster;
import cabinet.server.match.ReservedSeat;
import cabinet.wire.UserId;
import io.javalin.http.Context;

/** Answers a request with the seat that it got. */
public record AdmissionReplies(PublicAddresses addresses, Cluster cluster) {
    void send(ReservedSeat reserved, Context request) {
        // The first seat means a new match, and the next match is placed by this host's load.
        if (UserId.player(reserved.reservation().seat().userId()) == 0) cluster.announceNow();
        // Or a kill could leave the client with a ticket that no host has heard of.
        reserved.match().seatsSaved().join();
        request.json(addresses.admission(reserved, request));
    }
}
