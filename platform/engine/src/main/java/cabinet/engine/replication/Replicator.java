package cabinet.engine.replication;

import cabinet.api.Event;
import cabinet.engine.Costs;
import cabinet.engine.Entrant;
import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.rules.Game;
import cabinet.engine.rules.PlatformChat;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.Chat;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stands between a simulation and its viewers: it gathers their input before a tick, and publishes what changed after. */
public final class Replicator implements WorldListener {
    private static final int REPEATED_LINES = 30;

    public final PendingInput pending = new PendingInput();

    final GameWorld world;
    final Game rules;
    final Costs costs;
    final Packer packer;
    final Linker linker;
    final SendSchedule schedule;
    final RecordEncoder records;
    private final int origin;

    /** By person: the viewers whose joins the simulation has yet to apply. */
    private final Map<Integer, Viewer> joining = new HashMap<>();

    private final WireWriter scratch = new WireWriter();

    private int tick;
    private boolean settled = true;
    private boolean standingStill;

    private int people;

    /** @param origin what ticks, sequences and event numbers count on from */
    public Replicator(GameWorld world, Costs costs, int origin) {
        this.world = world;
        this.rules = world.rules;
        this.costs = costs;
        this.origin = origin;
        this.linker = new Linker(world);
        this.packer = new Packer(rules, linker.interest, costs);
        this.records = new RecordEncoder(rules.channels(), linker, world.checksum);

        this.schedule = new SendSchedule(rules.channels(), origin);
        this.tick = origin;

        world.reportTo(this);
    }

    /** The host tick, which also counts while the match waits. */
    public int tick() {
        return tick;
    }

    /** A person's viewer, which has its player once the join has applied. */
    public Viewer admit(Entrant entrant) {
        Viewer viewer = new Viewer(this, people++, Viewer.Role.PLAYER, origin);
        joining.put(viewer.person(), viewer);
        pending.add(new Change.Join(entrant));
        return viewer;
    }

    public Viewer watch() {
        return seat(new Viewer(this, Viewer.NOBODY, Viewer.Role.SPECTATOR, origin), null);
    }

    public Viewer addScreen() {
        Viewer screen = seat(new Viewer(this, Viewer.NOBODY, Viewer.Role.SCREEN, origin), null);
        linker.screens.add(screen);
        return screen;
    }

    /** A viewer who is sent all that this player would be, and has no say. */
    public Viewer shadow(WorldPlayer player) {
        return seat(new Viewer(this, Viewer.NOBODY, Viewer.Role.PLAYER, origin), player);
    }

    public void recordTo(RecordListener recorder) {
        linker.listener = recorder;
    }

    /** Skips the ticks that a rerun's match spent waiting. */
    public void skipTo(int later) {
        tick = later;
    }

    /** From now on the game hears of no connection or drop, until {@link #goOn}. */
    public void standStill() {
        standingStill = true;
    }

    /** Has the game told of whoever is connected otherwise than before the match stood still. */
    public void goOn() {
        standingStill = false;
        linker.viewers.forEach(Viewer::tellOfConnection);
        joining.values().forEach(Viewer::tellOfConnection);
    }

    public boolean isStandingStill() {
        return standingStill;
    }

    /** Begins the next tick, and returns its input. */
    public TickInput advance() {
        tick++;
        settled = false;
        for (int i = 0; i < linker.viewers.size(); i++)
            linker.viewers.get(i).uplink().applyInputsAt(tick);
        return pending.takeAll();
    }

    /** Sends every viewer the result event. */
    public void announce(Outcome outcome, List<Standing> standings) {
        Map<Integer, Integer> places = new HashMap<>();
        for (Standing standing : standings) places.put(standing.player(), standing.place());
        for (Viewer viewer : linker.viewers) {
            Optional<Integer> place =
                    viewer.isSpectator() ? Optional.empty() : Optional.ofNullable(places.get(viewer.playerId()));
            byte[] event = encodeEvent(
                    indexOf(PlatformComponents.RESULT), world.root, new PlatformComponents.Result(outcome, place));
            viewer.events().add(Messages.ABOUT_YOU, event);
        }
    }

    void forget(Viewer viewer) {
        joining.remove(viewer.person());
        linker.forget(viewer);
    }

    /** False after the game's code failed half way through a tick: audiences may be out of date, and must not be asked. */
    boolean isSettled() {
        return settled;
    }

    /** Ends the tick. Codecs and predicates are the game's code, so the caller is in its scope. */
    public void publish() {
        if (!standingStill) pending.actions.clear();
        for (int i = 0; i < linker.viewers.size(); i++) linker.viewers.get(i).checkSubject();
        schedule.advanceTo(tick, standingStill || world.phase() == Phase.ENDED);
        records.encodeChanges(world);
        linker.update(schedule::isDue);
        settled = true;
    }

    @Override
    public Slot newSentSlot(WorldEntity entity, Column column) {
        return new SentSlot(entity, column);
    }

    @Override
    public void joined(int person, WorldPlayer player) {
        Viewer viewer = joining.remove(person);
        if (viewer == null) return;
        seat(viewer, player);
        if (viewer.isConnected()) repeatChat(viewer);
    }

    @Override
    public void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        linker.listener.retargeted(player);
        linker.retargeted(player, previous);
    }

    @Override
    public void changedTeam(WorldPlayer player) {
        linker.changedTeam(player);
    }

    @Override
    public void emitted(WorldEntity entity, Event<?> event, Object value) {
        int index = indexOf(event);
        byte[] body = encodeEvent(index, entity, value);
        world.checksum.add(entity.id(), body, 0, body.length);
        Reach reach = rules.events().get(index).reach();
        List<WorldPlayer> audience = linker.interest.audienceOf(reach, entity);
        linker.listener.emitted(index, audience, body);
        boolean isLarge = rules.events().get(index).isLarge();
        Consumer<Viewer> tell = viewer -> {
            if (viewer.listener != null) viewer.listener.emitted(body);
            if (isLarge) viewer.events().addLarge(body);
            else viewer.events().add(viewer.about(entity), body);
        };
        linker.forViewersAmong(audience, reach, tell);
        linker.forScreensNamedBy(reach, tell);
    }

    @Override
    public void said(Chat.Entry entry) {
        byte[] body = encodeEvent(indexOf(PlatformChat.LINE), world.root, entry.line());
        for (Viewer viewer : linker.viewers) {
            if (viewer.isConnected() && entry.isFor(viewer.chatter()))
                viewer.events().add(Messages.ABOUT_OTHER, body);
        }
    }

    /** For a new connection. A client knows by its ID a line that it has had. */
    void repeatChat(Viewer viewer) {
        // It is done once the game has their player.
        if (joining.containsValue(viewer)) return;
        List<Chat.Entry> seen = world.chat.seenBy(viewer.chatter());
        for (Chat.Entry entry : seen.subList(Math.max(0, seen.size() - REPEATED_LINES), seen.size()))
            tell(viewer, entry.line());
    }

    void tell(Viewer viewer, PlatformChat.Line line) {
        viewer.events().add(Messages.ABOUT_OTHER, encodeEvent(indexOf(PlatformChat.LINE), world.root, line));
    }

    private Viewer seat(Viewer viewer, @Nullable WorldPlayer player) {
        linker.viewers.add(viewer);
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
}
