package cabinet.engine.replication;

import cabinet.api.Event;
import cabinet.engine.Costs;
import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.Platform;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.Column;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.Slot;
import cabinet.engine.sim.TickInput;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldListener;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.Encoder;
import cabinet.wire.Messages;
import cabinet.wire.Outcome;
import cabinet.wire.WireWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stands between a simulation and its viewers: it gathers their input before a tick, and publishes what changed after. */
public final class Replicator implements WorldListener {
    public final PendingInput pending = new PendingInput();

    final Game rules;
    final Costs costs;
    final Packer packer;
    final Sight sight;
    final RecordEncoder records;
    private final int origin;

    /** By person: the viewers whose joins the simulation has yet to apply. */
    private final Map<Integer, Viewer> joining = new HashMap<>();

    private final List<Channel> byPredicate;
    private final WireWriter scratch = new WireWriter();

    /** By channel. */
    private final int[] lastDue;

    private int tick;
    private boolean settled = true;

    /** By system: the channels with a predicate that were not due in this tick. */
    private Map<Integer, List<Channel>> resting = Map.of();

    private int people;

    /** @param origin what ticks, sequences and event numbers count on from */
    public Replicator(Game rules, Costs costs, int origin) {
        this.rules = rules;
        this.costs = costs;
        this.origin = origin;
        this.packer = new Packer(rules, costs);
        this.sight = new Sight(rules.channels());
        this.records = new RecordEncoder(rules.channels(), sight);
        this.byPredicate = rules.channels().stream()
                .filter(channel -> channel.reach().isPredicate())
                .toList();
        this.lastDue = new int[rules.channels().size()];
        this.tick = origin;
        findDue(false);
    }

    /** The host tick, which also counts while the match waits. */
    public int tick() {
        return tick;
    }

    /** A person's viewer, which has its player once the join has applied. */
    public Viewer admit(Entrant entrant, GameWorld world) {
        Viewer viewer = new Viewer(this, world, people++, false, origin);
        joining.put(viewer.person(), viewer);
        pending.add(new Change.Join(entrant));
        return viewer;
    }

    public Viewer watch(GameWorld world) {
        return seat(new Viewer(this, world, Viewer.NOBODY, true, origin), null);
    }

    /** A viewer who is sent all that this player would be, and has no say. */
    public Viewer shadow(WorldPlayer player) {
        return seat(new Viewer(this, player.world, Viewer.NOBODY, false, origin), player);
    }

    public void recordTo(RecordListener recorder) {
        records.listener = recorder;
    }

    /** Begins the next tick, and returns its input. */
    public TickInput advance() {
        tick++;
        settled = false;
        for (int i = 0; i < sight.viewers.size(); i++)
            sight.viewers.get(i).uplink().applyInputsAt(tick);
        return pending.takeAll();
    }

    /** Sends every viewer the result event. */
    public void announce(Outcome outcome, List<Standing> standings, GameWorld world) {
        Map<Integer, Integer> places = new HashMap<>();
        for (Standing standing : standings) places.put(standing.player(), standing.place());
        for (Viewer viewer : sight.viewers) {
            Optional<Integer> place =
                    viewer.isSpectator() ? Optional.empty() : Optional.ofNullable(places.get(viewer.playerId()));
            byte[] event = encodeEvent(indexOf(Platform.RESULT), world.root, new Platform.Result(outcome, place));
            viewer.events().add(Messages.ABOUT_YOU, event);
        }
    }

    /** A predicate has just been asked for whoever is connected, so it is asked again only for the others. */
    public static boolean sees(WorldPlayer player, SentSlot slot, Reach reach) {
        List<Viewer> viewers = Viewer.of(player);
        for (int i = 0; i < viewers.size(); i++) {
            Viewer viewer = viewers.get(i);
            if (!viewer.isSpectator() && viewer.isConnected()) return viewer.sees(slot);
        }
        return player.world.admits(reach, player, slot.entity);
    }

    void forget(Viewer viewer) {
        joining.remove(viewer.person());
        sight.forget(viewer);
    }

    /** The latest tick at which the channel's system sends. */
    int lastDue(int channel) {
        return lastDue[channel];
    }

    List<Channel> predicatesNotDue(int system) {
        return resting.isEmpty() ? List.of() : resting.getOrDefault(system, List.of());
    }

    /** False after the game's code failed half way through a tick: audiences may be out of date, and must not be asked. */
    boolean isSettled() {
        return settled;
    }

    /** Ends the tick. Codecs and predicates are the game's code, so the caller is in its scope. */
    public void publish(GameWorld world) {
        for (int i = 0; i < sight.viewers.size(); i++) sight.viewers.get(i).checkSubject();
        findDue(world.phase() == Phase.ENDED);
        records.encodeChanges(world);
        sight.update(world, sortPredicates());
        settled = true;
    }

    @Override
    public Slot newSentSlot(WorldEntity entity, Column column) {
        return new SentSlot(entity, column);
    }

    @Override
    public void joined(int person, WorldPlayer player) {
        Viewer viewer = joining.remove(person);
        if (viewer != null) seat(viewer, player);
    }

    @Override
    public void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        records.listener.retargeted(player);
        sight.retargeted(player, previous);
    }

    @Override
    public void changedTeam(WorldPlayer player) {
        sight.changedTeam(player);
    }

    @Override
    public void emitted(WorldEntity entity, Event<?> event, Object value) {
        int index = indexOf(event);
        byte[] body = encodeEvent(index, entity, value);
        records.listener.emitted(index, entity, body);
        sight.forAudience(
                rules.events().get(index).reach(),
                entity,
                viewer -> viewer.events().add(viewer.about(entity), body));
    }

    private Viewer seat(Viewer viewer, @Nullable WorldPlayer player) {
        sight.viewers.add(viewer);
        viewer.lookThrough(player);
        return viewer;
    }

    private byte[] encodeEvent(int index, WorldEntity entity, Object value) {
        Event<?> event = rules.events().get(index).event();
        Encoder.write(
                event.name(),
                event.codec(),
                value,
                entity.subject().write(scratch.clear().u8(index)));
        return scratch.toBytes();
    }

    private int indexOf(Event<?> event) {
        for (int i = 0; i < rules.events().size(); i++) {
            if (rules.events().get(i).event().equals(event)) return i;
        }
        throw new IllegalArgumentException("event \"" + event.name() + "\" is not declared by rules.announces");
    }

    /** Once the match is over, nothing waits for its turn. */
    private void findDue(boolean matchOver) {
        for (int i = 0; i < lastDue.length; i++) {
            lastDue[i] =
                    matchOver ? tick : tick - tick % rules.channels().get(i).everyTicks();
        }
    }

    /** Returns those that are due, and notes the others. */
    private List<Channel> sortPredicates() {
        if (byPredicate.isEmpty()) return byPredicate;
        Map<Boolean, List<Channel>> byDue =
                byPredicate.stream().collect(Collectors.partitioningBy(channel -> lastDue(channel.index()) == tick));
        resting = byDue.getOrDefault(false, List.of()).stream().collect(Collectors.groupingBy(Channel::system));
        return byDue.getOrDefault(true, List.of());
    }
}
