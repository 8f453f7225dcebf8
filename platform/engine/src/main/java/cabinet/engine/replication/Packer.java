package cabinet.engine.replication;

import cabinet.engine.Costs;
import cabinet.engine.rules.Channel;
import cabinet.engine.rules.Game;
import cabinet.wire.Messages;
import cabinet.wire.Packets;
import cabinet.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Concatenates one viewer's events and most urgent records into the packets of a tick. A record goes with each of its
 * {@linkplain WireRecord#siblings siblings} that the viewer has not acknowledged, so that whichever packets arrive, what one
 * system sends about one entity is a state that the host had.
 */
final class Packer {
    private final WireWriter packet = new WireWriter();
    private final PacketDraft draft;
    private final List<Link> companions = new ArrayList<>();
    private final int bytesPerTick;
    private final Costs costs;

    private int budget;

    Packer(Game rules, Costs costs) {
        this.draft = new PacketDraft(rules.channels().size());
        this.bytesPerTick = rules.bytesPerTick();
        this.costs = costs;
    }

    void pack(Feed feed, int tick, PacketSink sink) {
        Viewer viewer = feed.viewer;
        // A predicate that threw may have left another viewer's records behind.
        draft.takeBackTo(0);
        int sequence = beginPacket(feed, tick);
        viewer.uplink().writeTiming(packet, tick);
        viewer.events().writeTo(packet, sequence);
        costs.sent(Messages.PLATFORM, packet.length());

        budget = bytesPerTick;
        Channel channel = feed.mostUrgent(tick);
        while (channel != null && drain(channel, feed, tick, sink)) channel = feed.mostUrgent(tick);
        endPacket(sink);
    }

    /** Returns false once the budget is spent. */
    private boolean drain(Channel channel, Feed feed, int tick, PacketSink sink) {
        int due = feed.lastDue(channel);
        for (Link link = feed.oldestDirty(channel); link != null; link = feed.oldestDirty(channel)) {
            if (link.stamp > due) break;
            feed.askAgain(link.record);
            if (link == feed.oldestDirty(channel) && !add(link, feed, tick, sink)) return false;
        }
        return true;
    }

    private boolean add(Link link, Feed feed, int tick, PacketSink sink) {
        companions.clear();
        feed.findUnsettledBeside(link.record, companions);
        if (!companions.isEmpty() && !fitOnePacket(link)) companions.clear();

        int first = draft.size();
        int cost = draft(link, feed);
        // A tick's first records go whatever their size, or large ones could never be sent.
        if (cost > budget && budget < bytesPerTick) {
            draft.takeBackTo(first);
            return false;
        }
        if (packet.length() + draft.bytes() > Packets.MAX_BYTES) {
            draft.takeBackTo(first);
            endPacket(sink);
            feed.viewer.events().skip(beginPacket(feed, tick));
            first = 0;
            cost = draft(link, feed);
        }
        for (int i = first; i < draft.size(); i++) feed.sent(draft.get(i));
        budget -= cost;
        costs.sent(link.record.channel.system(), cost);
        return true;
    }

    private boolean fitOnePacket(Link link) {
        int bytes = Packets.GAME_DATA_HEADER_BYTES + PacketDraft.mostBytes(link);
        for (Link other : companions) bytes += PacketDraft.mostBytes(other);
        return bytes <= Packets.MAX_BYTES;
    }

    /** Returns how many bytes the link and its companions added. */
    private int draft(Link link, Feed feed) {
        int before = draft.bytes();
        int about = feed.viewer.about(link.record.entity);
        draft.add(link, about);
        for (int i = 0; i < companions.size(); i++) draft.add(companions.get(i), about);
        return draft.bytes() - before;
    }

    private int beginPacket(Feed feed, int tick) {
        int sequence = feed.nextSequence();
        Packets.gameData(sequence, tick, feed.viewer.uplink().newestSequence(), packet);
        return sequence;
    }

    private void endPacket(PacketSink sink) {
        draft.writeTo(packet);
        sink.accept(packet.array(), packet.length());
    }
}
