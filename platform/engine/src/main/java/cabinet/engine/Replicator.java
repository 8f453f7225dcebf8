package cabinet.engine;

import cabinet.api.Event;
import cabinet.api.Shape;
import cabinet.wire.Chunks;
import cabinet.wire.Encoder;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a tick's changes into records and events, encoded once for all viewers and the replay. */
final class Replicator implements GameWorld.Listener {
    final Sight sight;
    private final Declaration rules;
    private final List<Channel> byPredicate;
    private final WireWriter scratch = new WireWriter();

    /** By channel. */
    private final int[] lastDue;

    /** The slots whose values the latest tick encoded. */
    final List<Slot> lastEncoded = new ArrayList<>();

    /** The slots whose values may change without a write. Each tick encodes them again, and sends what differs. */
    private final List<Slot> mutable = new ArrayList<>();

    private int tick;
    private boolean settled = true;

    @Nullable
    Tape tape;

    Replicator(Declaration rules, int origin) {
        this.rules = rules;
        this.sight = new Sight(rules.channels);
        this.byPredicate = rules.channels.stream()
                .filter(channel -> channel.reach().isPredicate())
                .toList();
        this.lastDue = new int[rules.channels.size()];
        this.tick = origin;
        findDue(false);
    }

    /** The host tick, which also counts while the match waits. */
    int tick() {
        return tick;
    }

    void advance() {
        tick++;
        settled = false;
    }

    /** The latest tick at which the channel's system sends. */
    int lastDue(int channel) {
        return lastDue[channel];
    }

    /** False after the game's code failed half way through a tick: audiences may be out of date, and must not be asked. */
    boolean isSettled() {
        return settled;
    }

    void publish(GameWorld world, boolean matchOver) {
        findDue(matchOver);
        lastEncoded.clear();
        for (int i = 0; i < mutable.size(); i++) world.noteChange(mutable.get(i));
        mutable.clear();
        for (int i = 0; i < world.changes.size(); i++) publish(world.changes.get(i));
        world.changes.clear();
        sight.update(world, duePredicates());
        settled = true;
    }

    @Override
    public void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        if (tape != null) tape.retargeted(player);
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
        if (tape != null) tape.emitted(index, entity, body);
        sight.forAudience(
                rules.events.get(index).reach(),
                entity,
                viewer -> viewer.events().add(viewer.about(entity), body));
    }

    byte[] encodeEvent(int index, WorldEntity entity, Object value) {
        Event<?> event = rules.events.get(index).event();
        Encoder.write(
                event.name(),
                event.codec(),
                value,
                entity.subject().write(scratch.clear().u8(index)));
        return scratch.toBytes();
    }

    int indexOf(Event<?> event) {
        for (int i = 0; i < rules.events.size(); i++) {
            if (rules.events.get(i).event().equals(event)) return i;
        }
        throw new IllegalArgumentException("event \"" + event.name() + "\" is not declared by rules.announces");
    }

    /** Once the match is over, nothing waits for its turn. */
    private void findDue(boolean matchOver) {
        for (int i = 0; i < lastDue.length; i++) {
            lastDue[i] = matchOver ? tick : tick - tick % rules.channels.get(i).everyTicks();
        }
    }

    private void publish(Slot slot) {
        slot.changed = false;
        Object value = slot.entity.sentValue(slot.column);
        boolean appeared = value != null && !slot.published;
        slot.published = value != null;
        if (value == null) {
            sight.vanished(slot);
            if (tape != null) tape.changed(slot);
            return;
        }
        Channel channel = Objects.requireNonNull(slot.column.channel);
        encode(slot, channel, value);
        lastEncoded.add(slot);
        if (slot.column.isMutable(value)) mutable.add(slot);
        if (appeared && tape != null) tape.changed(slot);
        if (appeared) sight.appeared(slot, channel.reach());
    }

    private void encode(Slot slot, Channel channel, Object value) {
        Encoder.write(channel.component().name(), channel.component().codec(), value, scratch.clear());
        if (channel.component().codec() instanceof Shape.Cells cells) {
            Chunks chunks = Chunks.of(cells);
            if (slot.records.length == 0) {
                slot.records = IntStream.range(0, chunks.count())
                        .mapToObj(i -> new WireRecord(
                                channel, slot.entity, nameOf(slot).u8(i).toBytes()))
                        .toArray(WireRecord[]::new);
            }
            for (int i = 0; i < slot.records.length; i++) {
                update(slot.records[i], chunks.start(i), chunks.length(i));
            }
        } else {
            if (slot.records.length == 0) {
                slot.records = new WireRecord[] {
                    new WireRecord(channel, slot.entity, nameOf(slot).toBytes())
                };
            }
            update(slot.records[0], 0, scratch.length());
        }
    }

    private void update(WireRecord record, int offset, int count) {
        if (record.update(scratch.array(), offset, count) && tape != null) tape.changed(record);
    }

    private static WireWriter nameOf(Slot slot) {
        return slot.entity.subject().write(new WireWriter());
    }

    private List<Channel> duePredicates() {
        if (byPredicate.isEmpty()) return byPredicate;
        return byPredicate.stream()
                .filter(channel -> lastDue(channel.index()) == tick)
                .toList();
    }
}
