package cabinet.engine.replication;

import cabinet.engine.Costs;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.wire.Messages;
import cabinet.wire.Packets;
import cabinet.wire.WireWriter;

/** Concatenates one viewer's events and most urgent records into the packets of a tick. */
final class Packer {
    /** System, function, player byte and count. */
    private static final int MESSAGE_HEADER_BYTES = 4;

    private static final int MAX_RECORDS_PER_MESSAGE = 255;
    private static final int NO_MESSAGE = -1;

    private final WireWriter packet = new WireWriter();
    private final int bytesPerTick;
    private final Costs costs;

    // The message that the next record joins if its header is the same.
    private int openHeader;
    private int openCountAt;
    private int openCount;

    private int budget;

    Packer(Game rules, Costs costs) {
        this.bytesPerTick = rules.bytesPerTick();
        this.costs = costs;
    }

    void pack(Feed feed, int tick, PacketSink sink) {
        Viewer viewer = feed.viewer;
        int sequence = beginPacket(feed, tick);
        viewer.uplink().writeTiming(packet, tick);
        viewer.events().writeTo(packet, sequence);
        costs.sent(Messages.PLATFORM, packet.length());
        budget = bytesPerTick;
        Channel channel = feed.mostUrgent(tick);
        while (channel != null && drain(channel, feed, tick, sink)) channel = feed.mostUrgent(tick);
        sink.accept(packet.array(), packet.length());
    }

    /** Writes the channel's due records together, since they share a header. Returns false once the budget is spent. */
    private boolean drain(Channel channel, Feed feed, int tick, PacketSink sink) {
        int due = feed.lastDue(channel);
        for (Link link = feed.oldestDirty(channel); link != null; link = feed.oldestDirty(channel)) {
            if (link.stamp > due) break;
            // A predicate was last asked when its system was due, and the value may have changed since.
            if (link.visible && due != tick && channel.reach().isPredicate()) feed.askAgain(link.record);
            if (link == feed.oldestDirty(channel) && !write(link, feed, tick, sink)) return false;
        }
        return true;
    }

    private boolean write(Link link, Feed feed, int tick, PacketSink sink) {
        WireRecord record = link.record;
        int function = record.channel.function() + (link.visible ? 0 : Messages.GONE);
        int header = record.channel.system() << 16 | function << 8 | feed.viewer.about(record.entity);
        int size = record.size(link.visible);
        boolean joins = header == openHeader
                && openCount < MAX_RECORDS_PER_MESSAGE
                && packet.length() + size <= Packets.MAX_BYTES;
        int cost = joins ? size : MESSAGE_HEADER_BYTES + size;
        // A tick's first record goes whatever its size, or a large one could never be sent.
        if (cost > budget && budget < bytesPerTick) return false;
        if (packet.length() + cost > Packets.MAX_BYTES) {
            sink.accept(packet.array(), packet.length());
            feed.viewer.events().skip(beginPacket(feed, tick));
        }
        if (!joins) beginMessage(header);
        packet.patch(openCountAt, ++openCount);
        record.writeTo(packet, link.visible);
        feed.sent(link);
        budget -= cost;
        costs.sent(record.channel.system(), cost);
        return true;
    }

    private int beginPacket(Feed feed, int tick) {
        int sequence = feed.nextSequence();
        Packets.gameData(sequence, tick, feed.viewer.uplink().newestSequence(), packet);
        openHeader = NO_MESSAGE;
        return sequence;
    }

    private void beginMessage(int header) {
        packet.i32(header << 8);
        openHeader = header;
        openCountAt = packet.length() - 1;
        openCount = 0;
    }
}
