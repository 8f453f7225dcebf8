package cabinet.engine.replication;

import cabinet.api.Audience;
import cabinet.engine.interest.Interest;
import cabinet.engine.interest.Sighting;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Reach;
import cabinet.engine.rules.SightRange;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each viewer linked to exactly the records it may see. Sight is worked out for a player, never for each spectator
 * behind them, and only a few spectators turn to another player in one tick: a crowd cannot slow the match.
 */
final class Linker {
    private static final int TURNS_PER_TICK = 8;

    final List<Viewer> viewers = new ArrayList<>();

    /** Those of them that are shared screens. */
    final List<Viewer> screens = new ArrayList<>();

    final Interest interest;
    RecordListener listener = RecordListener.NONE;

    private final GameWorld world;
    private final List<Channel> channels;
    /** By channel: the slots that hold a value. */
    private final List<Set<SentSlot>> published;
    /** Changes of audience, put off until the tick's values are encoded and sight is up to date. */
    private final List<Runnable> reviews = new ArrayList<>();
    /** The spectators who wait to follow someone else, each at most once. */
    private final Queue<Viewer> turning = new ArrayDeque<>();

    Linker(GameWorld world) {
        this.world = world;
        this.channels = world.rules.channels();
        this.interest = new Interest(world, this::sightChanged);
        this.published = channels.stream()
                .<Set<SentSlot>>map(channel -> new LinkedHashSet<>())
                .toList();
    }

    void connected(Viewer viewer) {
        reviews.add(() -> reviewAll(viewer, null));
    }

    void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        WorldPlayer next = player.targetOrNull();
        reviews.add(() -> Viewer.of(player).forEach(viewer -> {
            reviewOwned(viewer, previous);
            reviewOwned(viewer, next);
        }));
    }

    void changedTeam(WorldPlayer player) {
        reviews.add(() -> {
            for (Viewer viewer : Viewer.of(player)) reviewAll(viewer, null);
            for (Viewer viewer : viewers) reviewOwned(viewer, player);
        });
    }

    void turnLater(Viewer spectator) {
        turning.add(spectator);
    }

    void forget(Viewer viewer) {
        viewers.remove(viewer);
        screens.remove(viewer);
        turning.remove(viewer);
    }

    void appeared(SentSlot slot) {
        Channel channel = slot.channel();
        published.get(channel.index()).add(slot);
        Sighting sighting = interest.track(channel, slot.entity);
        slot.sighting = sighting;
        if (!screens.isEmpty()) forScreensNamedBy(channel.reach(), screen -> screen.see(slot, true));
        if (sighting == null) {
            forViewersAmong(
                    interest.audienceOf(channel.reach(), slot.entity),
                    channel.reach(),
                    viewer -> viewer.see(slot, true));
            return;
        }
        listener.audienceChanged(slot);
        // Some may have the entity in sight already, for another of its components.
        reviews.add(() -> sighting.forEachPlayer(player -> link(slot, player, true)));
    }

    void vanished(SentSlot slot) {
        published.get(slot.channel().index()).remove(slot);
        if (slot.sighting != null) interest.untrack(slot.channel(), slot.sighting);
        for (WireRecord record : slot.records) record.hideFromAll();
    }

    /** Once a tick, after its values are encoded. */
    void update(Predicate<Channel> isDue) {
        interest.update(isDue);
        for (int left = Math.min(turning.size(), TURNS_PER_TICK); left > 0; left--) turn(turning.remove());
        for (int i = 0; i < reviews.size(); i++) reviews.get(i).run();
        reviews.clear();
    }

    /** Visits those who look through these players, as far as the reach includes them. */
    void forViewersAmong(List<WorldPlayer> audience, Reach reach, Consumer<Viewer> visit) {
        if (reach.audience() == Audience.EVERYONE) {
            viewers.forEach(visit);
            return;
        }
        for (WorldPlayer player : audience) {
            for (Viewer viewer : Viewer.of(player)) {
                if (viewer.isIn(reach)) visit.accept(viewer);
            }
        }
    }

    /** What is for everyone reaches screens as it does any viewer. */
    void forScreensNamedBy(Reach reach, Consumer<Viewer> visit) {
        if (reach.namesScreens() && reach.audience() != Audience.EVERYONE) screens.forEach(visit);
    }

    private void sightChanged(List<Channel> sent, WorldEntity entity, WorldPlayer player, boolean sees) {
        for (int i = 0; i < sent.size(); i++) {
            SentSlot slot = SentSlot.published(entity, sent.get(i));
            if (slot == null) continue;
            listener.audienceChanged(slot);
            link(slot, player, sees);
        }
    }

    private static void link(SentSlot slot, WorldPlayer player, boolean sees) {
        for (Viewer viewer : Viewer.of(player))
            viewer.see(slot, sees && viewer.isIn(slot.channel().reach()));
    }

    private void turn(Viewer spectator) {
        WorldPlayer before = spectator.subject();
        spectator.turn();
        if (spectator.subject() != before) reviewAll(spectator, before);
    }

    /** Under {@code within}, only what is near the viewer's player, and the one that it had before, can matter. */
    private void reviewAll(Viewer viewer, @Nullable WorldPlayer subjectBefore) {
        if (!viewer.isConnected()) return;
        for (Channel channel : channels) {
            if (channel.reach().range() == null || viewer.isScreen()) {
                for (SentSlot slot : published.get(channel.index())) review(viewer, slot);
            } else {
                reviewAround(viewer, subjectBefore, channel);
                reviewAround(viewer, viewer.subject(), channel);
            }
        }
    }

    private void reviewAround(Viewer viewer, @Nullable WorldPlayer player, Channel channel) {
        SightRange range = channel.reach().range();
        if (player == null || range == null || !player.exists()) return;
        for (WorldEntity entity : world.queries.inSightOf(player, range))
            review(viewer, SentSlot.published(entity, channel));
    }

    private void reviewOwned(Viewer viewer, @Nullable WorldPlayer owner) {
        if (owner == null || !viewer.isConnected()) return;
        for (Channel channel : channels) {
            review(viewer, SentSlot.published(owner, channel));
            for (WorldEntity entity : owner.spawned()) review(viewer, SentSlot.published(entity, channel));
        }
    }

    private void review(Viewer viewer, @Nullable SentSlot slot) {
        if (slot == null) return;
        Reach reach = slot.channel().reach();
        WorldPlayer player = viewer.subject();
        boolean admitted =
                slot.sighting != null ? slot.sighting.isSeenBy(player) : world.admits(reach, player, slot.entity);
        viewer.see(slot, (admitted && viewer.isIn(reach)) || (viewer.isScreen() && reach.namesScreens()));
    }
}
