package cabinet.engine.record;

import cabinet.api.Audience;
import cabinet.engine.Phase;
import cabinet.engine.replication.RecordListener;
import cabinet.engine.replication.SentSlot;
import cabinet.engine.replication.WireRecord;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Reach;
import cabinet.engine.sim.GameWorld;
import cabinet.engine.sim.WorldEntity;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.Messages;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Writes down a match for its replay: every record at the tick its system sends it, every event, and what decides who
 * saw them. It copies bytes that were encoded for the viewers anyway. docs/history.md gives the format.
 */
public final class Tape implements RecordListener {
    // An entry's head is its kind, plus KINDS times the index of its component or event.
    public static final int TICK = 0;
    public static final int RECORD = 1;
    public static final int GONE = 2;
    public static final int SEEN_BY = 3;
    public static final int EVENT = 4;
    public static final int HEARD_BY = 5;
    public static final int TARGET = 6;
    public static final int KINDS = 8;

    /** A piece is a second long, which is about what a crash can lose. */
    private static final int PIECES_PER_KEYFRAME = 15;

    /** Takes each piece, on the match's thread. The bytes are good until it returns. */
    @FunctionalInterface
    public interface Sink {
        /** A piece leads from the state after one tick to the state after another; a keyframe is one such state. */
        void accept(boolean keyframe, int fromTick, int toTick, byte[] bytes, int length);
    }

    private final GameWorld world;
    private final List<Channel> channels;
    private final Sink sink;
    private final WireWriter piece = new WireWriter();
    private final WireWriter scratch = new WireWriter();

    /** By channel: the records that changed since it was last due. */
    private final List<List<WireRecord>> changed;

    /** By channel: the slots whose audience changed since then. */
    private final List<List<SentSlot>> otherwiseSeen;

    private int tick;
    private int pieceFrom;
    private int pieces;

    /** Begins with a keyframe. */
    public Tape(GameWorld world, int tick, Sink sink) {
        this.world = world;
        this.channels = world.rules.channels();
        this.sink = sink;
        this.changed = listForEachChannel();
        this.otherwiseSeen = listForEachChannel();

        this.tick = tick;
        this.pieceFrom = tick;
        keyframe();
    }

    /** Hands over the rest, with the changes not yet due as one last tick. Runs none of the game's code. */
    public void finish() {
        for (Channel channel : channels) writeChanges(channel);
        tick++;
        head(TICK, 0, 0);
        handOver(false);
    }

    @Override
    public void changed(WireRecord record) {
        if (record.noted) return;
        record.noted = true;
        changed.get(record.channel.index()).add(record);
    }

    @Override
    public void audienceChanged(SentSlot slot) {
        if (slot.noted) return;
        slot.noted = true;
        otherwiseSeen.get(slot.channel().index()).add(slot);
    }

    @Override
    public void retargeted(WorldPlayer player) {
        WorldPlayer target = player.targetOrNull();
        scratch.clear().varint(player.id()).varint(target == null ? Messages.WORLD : target.id());
        entry(TARGET, 0, scratch.array(), scratch.length());
    }

    @Override
    public void emitted(int index, List<WorldPlayer> audience, byte[] body) {
        Reach reach = world.rules.events().get(index).reach();
        // Players are written at the end of a tick, too late to say which team they were in just now.
        if (reach.isListed() || reach.audience() == Audience.TEAM) {
            scratch.clear();
            for (WorldPlayer player : audience) scratch.varint(player.id());
            entry(HEARD_BY, 0, scratch.array(), scratch.length());
        }
        head(EVENT, index, body.length - 1).bytes(body, 1, body.length - 1);
    }

    public void endTick() {
        // A replay rests on its first and last ticks, so those wait for no system's turn.
        boolean whole = world.phase() == Phase.ENDED || (pieces == 0 && tick == pieceFrom);
        tick++;
        for (int i = 0; i < channels.size(); i++) {
            Channel channel = channels.get(i);
            if (whole || tick % channel.everyTicks() == 0) writeChanges(channel);
        }
        head(TICK, 0, 0);
        if (tick - pieceFrom < world.rules.tickRate()) return;
        handOver(false);
        if (++pieces % PIECES_PER_KEYFRAME == 0) keyframe();
    }

    private <T> List<List<T>> listForEachChannel() {
        return channels.stream().<List<T>>map(channel -> new ArrayList<>()).toList();
    }

    private void writeChanges(Channel channel) {
        List<WireRecord> records = changed.get(channel.index());
        for (int i = 0; i < records.size(); i++) {
            WireRecord record = records.get(i);
            record.noted = false;
            write(record, SentSlot.published(record.entity, channel) != null);
        }
        records.clear();
        if (!channel.reach().isListed()) return;
        for (SentSlot slot : otherwiseSeen.get(channel.index())) {
            slot.noted = false;
            if (slot.isPublished()) writeAudience(slot);
        }
        otherwiseSeen.get(channel.index()).clear();
    }

    private void writeAudience(SentSlot slot) {
        scratch.clear().varint(slot.entity.id());
        Objects.requireNonNull(slot.sighting()).forEachPlayer(player -> scratch.varint(player.id()));
        entry(SEEN_BY, slot.channel().index(), scratch.array(), scratch.length());
    }

    private void keyframe() {
        for (WorldEntity entity : world.entities()) {
            for (int i = 0; i < channels.size(); i++) {
                SentSlot slot = SentSlot.published(entity, channels.get(i));
                if (slot == null) continue;
                for (WireRecord record : slot.records()) write(record, true);
                if (slot.sighting() != null && slot.sighting().isSeen()) writeAudience(slot);
            }
        }

        for (WorldPlayer player : world.present()) retargeted(player);
        handOver(true);
    }

    private void write(WireRecord record, boolean present) {
        record.writeTo(head(present ? RECORD : GONE, record.channel.index(), record.size(present)), present);
    }

    private void entry(int kind, int index, byte[] bytes, int length) {
        head(kind, index, length).bytes(bytes, 0, length);
    }

    private WireWriter head(int kind, int index, int length) {
        return piece.varint(index * KINDS + kind).varint(length);
    }

    private void handOver(boolean keyframe) {
        sink.accept(keyframe, pieceFrom, tick, piece.array(), piece.length());
        piece.clear();
        pieceFrom = tick;
    }
}
