package cabinet.engine.replication;

import cabinet.api.Audience;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each viewer linked to exactly the records it may see. A predicate is asked of a player, never of each
 * spectator behind them, and only a few spectators turn to another player in one tick: a crowd cannot slow the match.
 */
final class Sight {
    private static final int TURNS_PER_TICK = 8;

    final List<Viewer> viewers = new ArrayList<>();
    private final List<Channel> channels;

    /** Changes of audience, put off until the tick's values are encoded. */
    private final List<Runnable> reviews = new ArrayList<>();

    /** The spectators who wait to follow someone else, each at most once. */
    private final Queue<Viewer> turning = new ArrayDeque<>();

    Sight(List<Channel> channels) {
        this.channels = channels;
    }

    /** Has a viewer that is new, or sees through other eyes, checked against everything. */
    void reviewLater(Viewer viewer, GameWorld world) {
        reviews.add(() -> world.entities().forEach(entity -> review(viewer, entity)));
    }

    void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        WorldPlayer next = player.targetOrNull();
        reviews.add(() -> Viewer.of(player).forEach(viewer -> {
            reviewOwned(viewer, previous);
            reviewOwned(viewer, next);
        }));
    }

    void changedTeam(WorldPlayer player) {
        for (Viewer viewer : Viewer.of(player)) reviewLater(viewer, player.world);
        reviews.add(() -> viewers.forEach(viewer -> reviewOwned(viewer, player)));
    }

    void turnLater(Viewer spectator) {
        turning.add(spectator);
    }

    void forget(Viewer viewer) {
        viewers.remove(viewer);
        turning.remove(viewer);
    }

    /** A predicate's records wait for its system's turn. */
    void appeared(SentSlot slot, Reach reach) {
        if (!reach.isPredicate()) forAudience(reach, slot.entity, viewer -> viewer.see(slot, true));
    }

    void vanished(SentSlot slot) {
        for (WireRecord record : slot.records) record.hideFromAll();
        slot.forgetSightings();
    }

    /** Once a tick, after its values are encoded. The channels are those with a predicate that send now. */
    void update(GameWorld world, List<Channel> due) {
        for (int left = Math.min(turning.size(), TURNS_PER_TICK); left > 0; left--)
            turning.remove().turn();
        for (int i = 0; i < reviews.size(); i++) reviews.get(i).run();
        reviews.clear();
        if (due.isEmpty()) return;
        for (WorldPlayer player : world.present()) {
            if (Viewer.of(player).isEmpty()) continue;
            for (WorldEntity entity : world.entities()) ask(player, entity, due);
        }
    }

    /** Asks these channels' predicates out of turn. */
    void askAgain(Viewer viewer, WorldEntity entity, List<Channel> predicated) {
        WorldPlayer player = viewer.subject();
        if (player != null) ask(player, entity, predicated);
    }

    /** Visits the viewers that the reach admits. Only "everyone", teams and predicates walk all the players. */
    void forAudience(Reach reach, WorldEntity entity, Consumer<Viewer> visit) {
        WorldPlayer owner = entity.ownerOrNull();
        if (reach.audience() == Audience.EVERYONE) {
            viewers.forEach(visit);
        } else if (reach.audience() == Audience.TEAM || reach.isPredicate()) {
            for (WorldPlayer player : entity.world.present()) visitIfAdmitted(player, reach, entity, visit);
        } else if (owner != null) {
            visitIfAdmitted(owner, reach, entity, visit);
            for (WorldPlayer targeter : owner.targeters()) {
                if (targeter != owner) visitIfAdmitted(targeter, reach, entity, visit);
            }
        }
    }

    private static void visitIfAdmitted(WorldPlayer player, Reach reach, WorldEntity entity, Consumer<Viewer> visit) {
        if (Viewer.of(player).isEmpty() || !entity.world.admits(reach, player, entity)) return;
        for (Viewer viewer : Viewer.of(player)) {
            if (viewer.isIn(reach)) visit.accept(viewer);
        }
    }

    /** Asks each system's predicate once, and touches the player's viewers only where the answer has changed. */
    private static void ask(WorldPlayer player, WorldEntity entity, List<Channel> predicated) {
        Reach asked = null;
        boolean visible = false;
        for (int i = 0; i < predicated.size(); i++) {
            Reach reach = predicated.get(i).reach();
            SentSlot slot = SentSlot.of(entity, predicated.get(i));
            if (slot == null || !slot.published || !reach.isPredicate()) continue;
            if (reach != asked) visible = entity.world.admits(reach, player, entity);
            asked = reach;
            if (!slot.noteSighting(player, visible)) continue;
            for (Viewer viewer : Viewer.of(player)) viewer.see(slot, visible && viewer.isIn(reach));
        }
    }

    private void reviewOwned(Viewer viewer, @Nullable WorldPlayer owner) {
        if (owner == null) return;
        review(viewer, owner);
        for (WorldEntity entity : owner.spawned()) review(viewer, entity);
    }

    private void review(Viewer viewer, WorldEntity entity) {
        if (!viewer.isConnected()) return;
        WorldPlayer player = viewer.subject();
        if (player != null && !viewer.isSpectator()) ask(player, entity, channels);
        for (int i = 0; i < channels.size(); i++) {
            Reach reach = channels.get(i).reach();
            SentSlot slot = SentSlot.of(entity, channels.get(i));
            if (slot == null || !slot.published) continue;
            boolean admitted = reach.isPredicate() ? slot.isSeenBy(player) : entity.world.admits(reach, player, entity);
            viewer.see(slot, admitted && viewer.isIn(reach));
        }
    }
}
