package cabinet.engine;

import cabinet.wire.Encoder;
import cabinet.wire.MalformedException;
import cabinet.wire.Messages;
import cabinet.wire.WireReader;
import cabinet.wire.WireWriter;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A seat's holder or a spectator, as the engine knows them. It lasts through any number of connections. */
public final class Viewer {
    private final Match match;
    private final boolean spectator;
    private final int origin;
    private final EventLane events;
    private final Uplink uplink;
    private @Nullable WorldPlayer subject;
    private @Nullable WorldPlayer wanted;
    private boolean queued;
    private @Nullable Feed feed;

    // The "you" record, which is each viewer's own, and what it last said.
    private final WireRecord you;
    private @Nullable WorldPlayer toldSubject;
    private @Nullable WorldPlayer toldTarget;
    private int toldCommand;
    private int since;

    Viewer(Match match, @Nullable WorldPlayer player, int origin) {
        this.match = match;
        this.spectator = player == null;
        this.origin = origin;
        this.events = new EventLane(origin);
        this.uplink = new Uplink(match, this, origin);
        Channel channel = Objects.requireNonNull(match.world.columns.of(Platform.YOU).channel);
        WorldEntity root = match.world.root;
        this.you = new WireRecord(
                channel, root, root.subject().write(new WireWriter()).toBytes());
        match.replicator.sight.viewers.add(this);
        lookThrough(player);
    }

    /** The entity ID of this viewer's player. */
    public int playerId() {
        return Objects.requireNonNull(subject).id();
    }

    public int team() {
        return Objects.requireNonNull(subject).team();
    }

    /** Moves this viewer's player, unless play has begun. */
    public void chooseTeam(int team) {
        match.roster.chooseTeam(Objects.requireNonNull(subject), team);
    }

    /** Begins a connection, whose replica is empty. One that is open is dropped first. */
    public void connect() {
        drop();
        feed = new Feed(this, match.replicator, match.world.rules.channels, origin);
        events.reconnect();
        uplink.reconnect();
        since = match.tick();
        tellYou();
        feed.show(you);
        match.replicator.sight.reviewLater(this, match.world);
        if (!spectator) tellRoster(match.roster::connected);
    }

    public void drop() {
        if (closeFeed() && !spectator) tellRoster(match.roster::dropped);
    }

    /** Ends this viewer for good. */
    public void leave() {
        closeFeed();
        match.replicator.sight.forget(this);
        if (subject == null) return;
        subject.viewers.remove(this);
        if (!spectator) tellRoster(match.roster::remove);
    }

    /** Takes an input packet from just after its key. Returns false, having changed nothing, if it is malformed. */
    public boolean receive(WireReader in) {
        try {
            uplink.read(in, Objects.requireNonNull(feed));
            return true;
        } catch (MalformedException e) {
            return false;
        }
    }

    /** Writes this tick's packets, at least one. Skip the call for a slow reader: nothing piles up. */
    public void send(PacketSink sink) {
        if (subject != toldSubject || target() != toldTarget || uplink.lastCommand() != toldCommand) tellYou();
        match.packer.pack(Objects.requireNonNull(feed), match.tick(), sink);
    }

    /** Whether the client is too far behind in acknowledging, and must be timed out. */
    public boolean overflowed() {
        return events.overflowed() || (feed != null && feed.overflowed());
    }

    public boolean acknowledgedAllEvents() {
        return events.isEmpty();
    }

    int readAhead() {
        return uplink.newestSequence() + (events.isEmpty() ? 1 : 0) + (feed == null ? 0 : feed.readAhead());
    }

    boolean isSpectator() {
        return spectator;
    }

    boolean isConnected() {
        return feed != null;
    }

    /** The viewer's own player, or the one a spectator follows. */
    @Nullable
    WorldPlayer subject() {
        return subject;
    }

    EventLane events() {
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

    void see(Slot slot, boolean visible) {
        if (feed == null) return;
        for (WireRecord record : slot.records) {
            if (visible) feed.show(record);
            else feed.hide(record);
        }
    }

    boolean sees(Slot slot) {
        return feed != null && feed.shows(slot.records[0]);
    }

    void follow(int playerId) {
        if (!spectator || (subject != null && subject.id() == playerId)) return;
        for (WorldPlayer player : match.world.present()) {
            if (player.id() == playerId) wanted = player;
        }
    }

    /** Once a tick: queues a spectator who has asked for another player, or whose own has left. */
    void checkSubject() {
        if (!spectator || queued || (wanted == null && subject != null && subject.exists())) return;
        queued = true;
        match.replicator.sight.turnLater(this);
    }

    void turn() {
        queued = false;
        WorldPlayer next = wanted != null ? wanted : subject;
        wanted = null;
        if (next == null || !next.exists()) {
            next = match.world.present().stream()
                    .min(Comparator.comparing(WorldPlayer::isOut))
                    .orElse(null);
        }
        if (next == subject) return;
        lookThrough(next);
        match.replicator.sight.reviewLater(this, match.world);
    }

    /** The roster runs the game's callbacks. */
    private void tellRoster(Consumer<WorldPlayer> news) {
        match.world.rules.scope.run(() -> news.accept(Objects.requireNonNull(subject)));
    }

    private void lookThrough(@Nullable WorldPlayer player) {
        if (subject != null) subject.viewers.remove(this);
        subject = player;
        if (player != null) player.viewers.add(this);
    }

    private @Nullable WorldPlayer target() {
        return subject == null ? null : subject.target;
    }

    private boolean closeFeed() {
        if (feed == null) return false;
        feed.close();
        feed = null;
        return true;
    }

    private void tellYou() {
        toldSubject = subject;
        toldTarget = target();
        toldCommand = uplink.lastCommand();
        var value = new Platform.You(
                Optional.ofNullable(toldSubject), Optional.ofNullable(toldTarget), spectator, toldCommand, since);
        WireWriter bytes = new WireWriter();
        Encoder.write(Platform.YOU.name(), Platform.YOU.codec(), value, bytes);
        you.update(bytes.array(), 0, bytes.length());
    }
}
