package cabinet.engine.replication;

import cabinet.engine.rules.Channel;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.Change;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.Encoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.Packets;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A seat's holder or a spectator, as the engine knows them. It lasts through any number of connections. */
public final class Viewer {
    /** In place of a person's number, for a viewer who has no say in the match. */
    static final int NOBODY = -1;

    enum Role {
        PLAYER,
        SPECTATOR,
        /** A room's shared screen, which follows nobody. */
        SCREEN
    }

    @Nullable
    SentListener listener;

    private final Replicator replicator;
    private final GameWorld world;
    private final int person;
    private final Role role;

    private final int origin;
    private final EventOutbox events;
    private final Uplink uplink;
    private @Nullable WorldPlayer subject;
    private @Nullable WorldPlayer wanted;
    private boolean queued;

    /** What the simulation was last told, which lags behind while the match stands still. */
    private boolean connectedInGame;

    private int packetBytes = Packets.MAX_BYTES;

    private @Nullable Downlink downlink;

    // The "you" record, which is each viewer's own, and what it last said.
    private final WireRecord you;
    private @Nullable WorldPlayer toldSubject;
    private @Nullable WorldPlayer toldTarget;
    private int toldCommand;
    private int since;
    private int connections;

    Viewer(Replicator replicator, int person, Role role, int origin) {
        this.replicator = replicator;
        this.world = replicator.world;
        this.person = person;
        this.role = role;
        this.origin = origin;
        this.events = new EventOutbox(origin);
        this.uplink = new Uplink(replicator, this, origin);
        Channel channel = world.rules.channels().stream()
                .filter(sent -> sent.component().equals(PlatformComponents.YOU))
                .findFirst()
                .orElseThrow();
        this.you = new WireRecord(
                channel,
                world.root,
                world.root.subject().write(new WireWriter()).toBytes(),
                new ArrayList<>(1));
    }

    /** For a transport that adds to each packet. */
    public void limitPacketsTo(int bytes) {
        packetBytes = bytes;
    }

    int packetBytes() {
        return packetBytes;
    }

    /** The player's own viewer, and the spectators who follow them. */
    @SuppressWarnings("unchecked") // Only this method attaches anything.
    static List<Viewer> of(WorldPlayer player) {
        if (player.attachment == null) player.attachment = new ArrayList<Viewer>();
        return (List<Viewer>) player.attachment;
    }

    /** The number by which the simulation's input names this viewer. */
    public int person() {
        return person;
    }

    /** The entity ID of this viewer's player, once its join has applied. */
    public int playerId() {
        return Objects.requireNonNull(subject).id();
    }

    public int team() {
        return Objects.requireNonNull(subject).team();
    }

    /** Moves this viewer's player, unless play has begun. */
    public void chooseTeam(int team) {
        tell(new Change.ChooseTeam(person, team));
    }

    /** Begins a connection, whose replica is empty. One that is open is dropped first. */
    public void connect() {
        drop();
        downlink = new Downlink(this, replicator, world.rules.channels(), origin);
        events.reconnect();
        uplink.reconnect();
        since = replicator.tick();
        tellYou();
        downlink.show(you);
        replicator.linker.connected(this);
        replicator.repeatChat(this);
        connections++;
        tellOfConnection();
    }

    public void drop() {
        if (closeDownlink()) tellOfConnection();
    }

    /** Ends this viewer for good. */
    public void leave() {
        closeDownlink();
        replicator.forget(this);
        if (subject != null) of(subject).remove(this);
        tell(new Change.Leave(person));
    }

    /** Takes an input packet from just after its key. Returns false, having changed nothing, if it is malformed. */
    public boolean receive(WireReader in) {
        try {
            uplink.read(in, Objects.requireNonNull(downlink));
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }

    /** Writes this tick's packets, at least one. Skip the call for a slow reader: nothing piles up. */
    public void send(PacketSink sink) {
        if (subject != toldSubject || target() != toldTarget || uplink.lastCommand() != toldCommand) tellYou();
        replicator.packer.pack(Objects.requireNonNull(downlink), replicator.tick(), replicator.isSettled(), sink);
    }

    /** From now on tells the listener of all that is sent. */
    public void reportTo(@Nullable SentListener only) {
        listener = only;
    }

    /** Visits the records that this connection is to have. */
    public void forEachShown(Consumer<WireRecord> visit) {
        if (downlink != null) downlink.forEachShown(visit);
    }

    /** Counts this viewer's connections, and is 0 while it has none. */
    public int connectionNumber() {
        return isConnected() ? connections : 0;
    }

    public OptionalInt targetId() {
        WorldPlayer target = target();
        return target == null ? OptionalInt.empty() : OptionalInt.of(target.id());
    }

    /** Whether the client is too far behind in acknowledging, and must be timed out. */
    public boolean overflowed() {
        return events.overflowed() || (downlink != null && downlink.overflowed());
    }

    public boolean acknowledgedAllEvents() {
        return events.isEmpty();
    }

    /** Whether the game takes this person to be connected. After a rerun it may, though nobody is. */
    public boolean isConnectedInGame() {
        return connectedInGame;
    }

    /** The number of the newest event for this viewer. */
    public int lastEvent() {
        return events.lastNumber();
    }

    /** Forgets the events that wait, and numbers the next on from this one. */
    public void countEventsFrom(int number) {
        events.restartAfter(number);
    }

    /** For a rerun: tells the game of a connection or a drop that there once was. */
    public void repeatConnection(boolean connected) {
        connectedInGame = connected;
        tell(connected ? new Change.Connect(person) : new Change.Drop(person));
    }

    /** For a rerun: counts a command that this person once sent. */
    public void repeatCommand() {
        uplink.countCommand();
    }

    /** Tells the game of a connection or a drop that it has not heard of, unless the match stands still. */
    void tellOfConnection() {
        if (!replicator.isStandingStill() && connectedInGame != isConnected()) repeatConnection(isConnected());
    }

    int readAhead(int tick) {
        return uplink.readAhead(tick) + (events.isEmpty() ? 1 : 0) + (downlink == null ? 0 : downlink.readAhead());
    }

    boolean isPerson() {
        return person != NOBODY;
    }

    boolean isIn(Reach reach) {
        return role == Role.PLAYER || reach.includesSpectators();
    }

    /** Also true of a screen. */
    boolean isSpectator() {
        return role != Role.PLAYER;
    }

    boolean isScreen() {
        return role == Role.SCREEN;
    }

    /** The player whose lines of chat this viewer sees, beside those for everyone. */
    @Nullable
    WorldPlayer chatter() {
        return role == Role.PLAYER ? subject : null;
    }

    boolean isConnected() {
        return downlink != null;
    }

    /** The viewer's own player, or the one a spectator follows. */
    @Nullable
    WorldPlayer subject() {
        return subject;
    }

    EventOutbox events() {
        return events;
    }

    Uplink uplink() {
        return uplink;
    }

    /** The player byte for something of this entity. */
    int about(WorldEntity entity) {
        WorldPlayer owner = entity.ownerOrNull();
        if (owner == null) return Messages.ABOUT_OTHER;
        if (owner == subject) return Messages.ABOUT_YOU;
        return owner == target() ? Messages.ABOUT_TARGET : Messages.ABOUT_OTHER;
    }

    void see(SentSlot slot, boolean visible) {
        if (downlink == null) return;
        for (WireRecord record : slot.records) {
            if (visible) downlink.show(record);
            else downlink.hide(record);
        }
    }

    void follow(int playerId) {
        if (role != Role.SPECTATOR || (subject != null && subject.id() == playerId)) return;
        for (WorldPlayer player : world.present()) {
            if (player.id() == playerId) wanted = player;
        }
    }

    /** Once a tick: queues a spectator who has asked for another player, or whose own has left. */
    void checkSubject() {
        if (role != Role.SPECTATOR || queued || (wanted == null && subject != null && subject.exists())) return;
        queued = true;
        replicator.linker.turnLater(this);
    }

    void turn() {
        queued = false;
        WorldPlayer next = wanted != null ? wanted : subject;
        wanted = null;
        if (next == null || !next.exists()) {
            next = world.present().stream()
                    .min(Comparator.comparing(WorldPlayer::isOut))
                    .orElse(null);
        }
        if (next != subject) lookThrough(next);
    }

    void lookThrough(@Nullable WorldPlayer player) {
        if (subject != null) of(subject).remove(this);
        subject = player;
        if (player != null) of(player).add(this);
    }

    private void tell(Change change) {
        if (isPerson()) replicator.pending.add(change);
    }

    private @Nullable WorldPlayer target() {
        return subject == null ? null : subject.targetOrNull();
    }

    private boolean closeDownlink() {
        if (downlink == null) return false;
        downlink.close();
        downlink = null;
        uplink.forgetInputs();
        return true;
    }

    private void tellYou() {
        toldSubject = subject;
        toldTarget = target();
        toldCommand = uplink.lastCommand();
        var value = new PlatformComponents.You(
                Optional.ofNullable(toldSubject), Optional.ofNullable(toldTarget), isSpectator(), toldCommand, since);
        WireWriter bytes = new WireWriter();
        Encoder.write(PlatformComponents.YOU.name(), PlatformComponents.YOU.codec(), value, bytes);
        you.update(bytes.array(), 0, bytes.length());
    }
}
