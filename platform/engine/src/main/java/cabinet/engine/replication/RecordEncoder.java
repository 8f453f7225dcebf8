package cabinet.engine.replication;

import cabinet.api.Shape;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.PlatformComponents;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.TickChecksum;
import cabinet.engine.sim.WorldEntity;
import cabinet.wire.Chunks;
import cabinet.wire.Encoder;
import cabinet.wire.Segments;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Brings the records of changed slots up to date, once for all viewers and the replay. */
final class RecordEncoder {
    /** The slots whose values the latest tick encoded. */
    final List<SentSlot> lastEncoded = new ArrayList<>();

    private final TickChecksum checksum;

    private final List<Channel> channels;
    private final Linker linker;

    /** The channel of the match's progress, which is the host's own: no rerun has its countdowns. */
    private final int progress;

    private final WireWriter scratch = new WireWriter();
    private final WireWriter segment = new WireWriter();

    /** The slots whose values may change without a write. Each tick encodes them again, and sends what differs. */
    private final List<SentSlot> mutable = new ArrayList<>();

    RecordEncoder(List<Channel> channels, Linker linker, TickChecksum checksum) {
        this.checksum = checksum;
        this.channels = channels;
        this.linker = linker;
        this.progress = channels.stream()
                .filter(sent -> sent.component().equals(PlatformComponents.MATCH))
                .findFirst()
                .orElseThrow()
                .index();
    }

    void encodeChanges(GameWorld world) {
        lastEncoded.clear();
        for (int i = 0; i < mutable.size(); i++) world.noteChange(mutable.get(i));
        mutable.clear();
        world.takeChanges(slot -> publish((SentSlot) slot));
    }

    private void publish(SentSlot slot) {
        Object value = slot.entity.sentValue(slot.column);
        if (value != null) {
            encode(slot, slot.channel(), value);
            lastEncoded.add(slot);
            if (slot.column.isMutable(value)) mutable.add(slot);
        }
        if (slot.published == (value != null)) return;
        slot.published = value != null;
        checksum.add(slot.entity.id(), scratch.array(), 0, 0);
        for (WireRecord record : slot.records) linker.listener.changed(record);
        if (slot.published) linker.appeared(slot);
        else linker.vanished(slot);
    }

    private void encode(SentSlot slot, Channel channel, Object value) {
        Encoder.write(channel.component().name(), channel.component().codec(), value, scratch.clear());
        if (channel.isLarge()) {
            encodeSegments(slot, channel);
            return;
        }
        if (slot.records.length == 0) slot.records = newRecords(slot.entity, channel);
        if (channel.component().codec() instanceof Shape.Cells cells) {
            Chunks chunks = Chunks.of(cells);
            for (int i = 0; i < slot.records.length; i++) {
                update(slot.records[i], scratch, chunks.start(i), chunks.length(i));
            }
        } else {
            update(slot.records[0], scratch, 0, scratch.length());
        }
    }

    /** A segment has no siblings, since the head's checksum keeps them together. One that a value has shrunk from stays, empty. */
    private void encodeSegments(SentSlot slot, Channel channel) {
        int had = slot.records.length;
        int needed = Segments.countFor(scratch.length());
        if (needed > had) slot.records = Arrays.copyOf(slot.records, needed);
        for (int i = had; i < needed; i++) {
            slot.records[i] = new WireRecord(
                    channel, slot.entity, nameOf(slot.entity).varint(i).toBytes(), new ArrayList<>(1));
            for (Link link : slot.records[0].links) link.downlink.show(slot.records[i]);
        }
        for (int i = 0; i < slot.records.length; i++) {
            Segments.write(i, scratch.array(), scratch.length(), segment.clear());
            update(slot.records[i], segment, 0, segment.length());
        }
    }

    private WireRecord[] newRecords(WorldEntity entity, Channel channel) {
        List<WireRecord> siblings = siblingsIn(entity, channel.system());
        if (!(channel.component().codec() instanceof Shape.Cells cells)) {
            return new WireRecord[] {
                new WireRecord(channel, entity, nameOf(entity).toBytes(), siblings)
            };
        }
        return IntStream.range(0, Chunks.of(cells).count())
                .mapToObj(i ->
                        new WireRecord(channel, entity, nameOf(entity).u8(i).toBytes(), siblings))
                .toArray(WireRecord[]::new);
    }

    private List<WireRecord> siblingsIn(WorldEntity entity, int system) {
        for (Channel channel : channels) {
            SentSlot slot = channel.system() == system && !channel.isLarge() ? SentSlot.of(entity, channel) : null;
            if (slot != null && slot.records.length > 0) return slot.records[0].siblings;
        }
        return new ArrayList<>(2);
    }

    private void update(WireRecord record, WireWriter value, int offset, int count) {
        if (!record.update(value.array(), offset, count)) return;
        linker.listener.changed(record);
        if (record.channel.index() != progress) checksum.add(record.entity.id(), value.array(), offset, count);
    }

    private static WireWriter nameOf(WorldEntity entity) {
        return entity.subject().write(new WireWriter());
    }
}
