package cabinet.engine;

import cabinet.api.Audience;
import cabinet.api.Event;
import cabinet.api.Shape;
import cabinet.wire.Chunks;
import cabinet.wire.Encoder;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a tick's changes into records, and keeps each viewer linked to exactly the records it may see. */
final class Replicator implements GameWorld.Listener {
    private final Declaration rules;
    private final List<Channel> byPredicate;
    private final List<Viewer> viewers = new ArrayList<>();
    private final WireWriter scratch = new WireWriter();

    /** Changes of audience, put off until the tick's values are encoded. */
    private final List<Runnable> reviews = new ArrayList<>();

    private int tick;
    private boolean over;
    private boolean settled = true;

    @Nullable
    Tape tape;

    Replicator(Declaration rules, int origin) {
        this.rules = rules;
        this.byPredicate = rules.channels.stream()
                .filter(channel -> channel.reach().isPredicate())
                .toList();
        this.tick = origin;
    }

    /** The host tick, which also counts while the match waits. */
    int tick() {
        return tick;
    }

    void advance() {
        tick++;
    }

    List<Viewer> viewers() {
        return viewers;
    }

    /** The latest tick at which the channel's system sends. Once the match is over, nothing waits for its turn. */
    int lastDue(Channel channel) {
        return over || channel.everyTicks() == 1 ? tick : tick - tick % channel.everyTicks();
    }

    /** False after the game's code failed half way through publishing, when audiences may be out of date. */
    boolean isSettled() {
        return settled;
    }

    void publish(GameWorld world, boolean matchOver) {
        over = matchOver;
        settled = false;
        for (int i = 0; i < world.changes.size(); i++) publish(world.changes.get(i));
        world.changes.clear();
        for (int i = 0; i < reviews.size(); i++) reviews.get(i).run();
        reviews.clear();
        if (!byPredicate.isEmpty()) askPredicates(world);
        settled = true;
        if (tape != null) tape.endTick(over);
    }

    /** Has a viewer that is new, or sees through other eyes, checked against everything. */
    void reviewLater(Viewer viewer, GameWorld world) {
        reviews.add(() -> world.entities().forEach(entity -> review(viewer, entity, rules.channels)));
    }

    @Override
    public void retargeted(WorldPlayer player, @Nullable WorldPlayer previous) {
        if (tape != null) tape.retargeted(player);
        WorldPlayer next = player.target;
        reviews.add(() -> player.viewers.forEach(viewer -> {
            reviewOwned(viewer, previous);
            reviewOwned(viewer, next);
        }));
    }

    @Override
    public void changedTeam(WorldPlayer player) {
        for (Viewer viewer : player.viewers) reviewLater(viewer, player.world);
        reviews.add(() -> viewers.forEach(viewer -> reviewOwned(viewer, player)));
    }

    @Override
    public void emitted(WorldEntity entity, Event<?> event, Object value) {
        int index = indexOf(event);
        byte[] body = encodeEvent(index, entity, value);
        if (tape != null) tape.emitted(index, entity, body);
        forAudience(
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

    private void publish(Slot slot) {
        slot.changed = false;
        Object value = slot.sentValue();
        boolean appeared = value != null && !slot.published;
        slot.published = value != null;
        if (value == null) {
            for (WireRecord record : slot.records) record.hideFromAll();
            if (tape != null) tape.changed(slot);
            return;
        }
        Channel channel = Objects.requireNonNull(slot.column.channel);
        encode(slot, channel, value);
        if (appeared && tape != null) tape.changed(slot);
        if (appeared && !channel.reach().isPredicate()) {
            forAudience(channel.reach(), slot.entity, viewer -> viewer.see(slot, true));
        }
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

    /** Visits the viewers that the reach admits. Only "everyone" and predicates walk them all. */
    private void forAudience(Reach reach, WorldEntity entity, Consumer<Viewer> visit) {
        Consumer<Viewer> ifAdmitted = viewer -> {
            if (reach.admits(viewer, entity)) visit.accept(viewer);
        };
        WorldPlayer owner = entity.ownerOrNull();
        if (reach.audience() == Audience.EVERYONE || reach.isPredicate()) {
            viewers.forEach(ifAdmitted);
        } else if (reach.audience() == Audience.TEAM) {
            for (WorldPlayer player : entity.world.present()) player.viewers.forEach(ifAdmitted);
        } else if (owner != null) {
            owner.viewers.forEach(ifAdmitted);
            for (WorldPlayer targeter : owner.targeters) {
                if (targeter != owner) targeter.viewers.forEach(ifAdmitted);
            }
        }
    }

    private void askPredicates(GameWorld world) {
        List<Channel> due =
                byPredicate.stream().filter(channel -> lastDue(channel) == tick).toList();
        if (due.isEmpty()) return;
        for (WorldEntity entity : world.entities()) {
            for (Viewer viewer : viewers) review(viewer, entity, due);
        }
    }

    private void reviewOwned(Viewer viewer, @Nullable WorldPlayer owner) {
        if (owner == null) return;
        review(viewer, owner, rules.channels);
        for (WorldEntity entity : owner.spawned) review(viewer, entity, rules.channels);
    }

    /** Links or unlinks the entity's records, asking each system's audience once. */
    private static void review(Viewer viewer, WorldEntity entity, List<Channel> channels) {
        if (!viewer.isConnected()) return;
        Reach asked = null;
        boolean visible = false;
        for (int i = 0; i < channels.size(); i++) {
            Channel channel = channels.get(i);
            Slot slot = entity.slot(channel.index());
            if (slot == null || !slot.published) continue;
            if (channel.reach() != asked) {
                asked = channel.reach();
                visible = asked.admits(viewer, entity);
            }
            viewer.see(slot, visible);
        }
    }
}
