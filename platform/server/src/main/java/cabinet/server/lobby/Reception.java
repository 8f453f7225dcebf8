package cabinet.server.lobby;

import cabinet.server.cluster.Membership;
import cabinet.server.cluster.Relay;
import cabinet.server.http.LiveFeeds;
import cabinet.server.match.ReservedSeat;
import cabinet.wire.UserId;
import io.javalin.http.Context;

/** What all of the lobby's routes use: who is asking, which node answers, and how a seat is handed out. */
public record Reception(GuestReader guests, PublicAddresses addresses, Membership nodes, Relay relay, LiveFeeds feeds) {
    void admit(ReservedSeat seated, Context request) {
        // The first seat means a new match, and the next match is placed by this node's load.
        if (UserId.player(seated.reservation().seat().userId()) == 0) nodes.tellNow();
        request.json(addresses.admission(seated, request));
    }
}
