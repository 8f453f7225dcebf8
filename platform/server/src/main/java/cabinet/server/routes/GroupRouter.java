package cabinet.server.routes;

import cabinet.server.cluster.RequestRouter;
import cabinet.server.matchmaking.Group;
import cabinet.server.matchmaking.GroupSeater;

/** Has a party seated where quick play is filling, and a ranked match opened on the least loaded node. */
public final class GroupRouter implements Group.Seating {
    private final RequestRouter.Errand<Group, Group.Seats> errand;

    public GroupRouter(GroupSeater here, RequestRouter router) {
        this.errand = router.errand("groups", Group.class, Group.Seats.class, here::seat);
    }

    @Override
    public Group.Seats seat(Group group) {
        return group.ranked() ? errand.runOnLeastLoaded(group) : errand.runWhereFilling(group.gameType(), group);
    }
}
