package cabinet.engine.replication;

import cabinet.engine.Costs;
import cabinet.engine.interest.Interest;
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
    private static final int PIECE_PACKETS_PER_TICK = 2;

    private final WireWriter packet = new WireWriter();
    private final PacketDraft draft;
    private final NearFirst nearFirst;
    private final List<Link> companions = new ArrayList<>();
    private final int bytesPerTick;
    private final List<Channel> large;
    private final Costs costs;

    private int budget;

    Packer(Game rules, Interest interest, Costs costs) {
        this.nearFirst = new NearFirst(rules.channels(), interest);
        this.draft = new PacketDraft(rules.channels().size());
        this.bytesPerTick = rules.bytesPerTick();
        this.costs = costs;
        this.large = rules.channels().stream().filter(Channel::isLarge).toList();
    }

    /** @param withRecords false to send events alone */
    void pack(Downlink downlink, int tick, boolean withRecords, PacketSink sink) {
        Viewer viewer = downlink.viewer;
        // A predicate that threw may have left another viewer's records behind.
        draft.takeBackTo(0);
        int sequence = beginPacket(downlink, tick);
        viewer.uplink().writeTiming(packet, tick);
        viewer.events().writeTo(packet, sequence, viewer.packetBytes());
        viewer.uplink().pieces.writeTo(packet, viewer.packetBytes());
        costs.sent(Messages.PLATFORM, packet.length());

        if (withRecords) spendBudget(downlink, tick, sink);
        if (withRecords && !large.isEmpty()) drainLarge(downlink, tick, sink);
        endPacket(sink);
        if (viewer.events().pieces.isSending()) sendPieces(downlink, tick, sink);
    }

    /** Large values have a budget of their own, so that neither they nor the small ones starve. The oldest change goes first. */
    private void drainLarge(Downlink downlink, int tick, PacketSink sink) {
        budget = bytesPerTick;
        while (true) {
            Link oldest = null;
            for (Channel channel : large) {
                Link link = downlink.oldestDirty(channel);
                if (link != null
                        && link.stamp <= downlink.lastDue(channel)
                        && (oldest == null || link.stamp < oldest.stamp)) oldest = link;
            }
            if (oldest == null) return;
            downlink.askAgain(oldest.record);
            if (oldest == downlink.oldestDirty(oldest.record.channel) && !add(oldest, downlink, tick, sink)) return;
        }
    }

    private void sendPieces(Downlink downlink, int tick, PacketSink sink) {
        Viewer viewer = downlink.viewer;
        for (int i = 0; i < PIECE_PACKETS_PER_TICK; i++) {
            viewer.events().skip(beginPacket(downlink, tick));
            viewer.events().pieces.writeTo(packet, viewer.packetBytes());
            costs.sent(Messages.PLATFORM, packet.length());
            endPacket(sink);
        }
    }

    private void spendBudget(Downlink downlink, int tick, PacketSink sink) {
        budget = bytesPerTick;
        nearFirst.gather(downlink, tick);
        if (drainAbove(nearFirst.highestUrgency(), downlink, tick, sink)
                && nearFirst.size() > 0
                && drainNear(downlink, tick, sink)) {
            drainAbove(0, downlink, tick, sink);
        }
    }

    /** Drains the channels that are at least so urgent, the most urgent first. Returns false once the budget is spent. */
    private boolean drainAbove(float urgency, Downlink downlink, int tick, PacketSink sink) {
        Channel channel = downlink.mostUrgent(tick, urgency);
        while (channel != null && drain(channel, downlink, tick, sink)) channel = downlink.mostUrgent(tick, urgency);
        return channel == null;
    }

    private boolean drainNear(Downlink downlink, int tick, PacketSink sink) {
        for (int rank = 0; rank < nearFirst.size(); rank++) {
            Link link = nearFirst.get(rank);
            // It may have gone along with a sibling.
            if (link.queue != link.record.channel.index()) continue;
            downlink.askAgain(link.record);
            if (!add(link, downlink, tick, sink)) return false;
        }
        return true;
    }

    private boolean drain(Channel channel, Downlink downlink, int tick, PacketSink sink) {
        int due = downlink.lastDue(channel);
        for (Link link = downlink.oldestDirty(channel); link != null; link = downlink.oldestDirty(channel)) {
            if (link.stamp > due) break;
            downlink.askAgain(link.record);
            if (link == downlink.oldestDirty(channel) && !add(link, downlink, tick, sink)) return false;
        }
        return true;
    }

    private boolean add(Link link, Downlink downlink, int tick, PacketSink sink) {
        companions.clear();
        downlink.findUnsettledBeside(link.record, companions);
        if (!companions.isEmpty() && !fitOnePacket(link, downlink)) companions.clear();

        int first = draft.size();
        int cost = draft(link, downlink);
        // A tick's first records go whatever their size, or large ones could never be sent.
        if (cost > budget && budget < bytesPerTick) {
            draft.takeBackTo(first);
            return false;
        }
        if (packet.length() + draft.bytes() > downlink.viewer.packetBytes()) {
            draft.takeBackTo(first);
            endPacket(sink);
            downlink.viewer.events().skip(beginPacket(downlink, tick));
            first = 0;
            cost = draft(link, downlink);
        }
        for (int i = first; i < draft.size(); i++) downlink.sent(draft.get(i));
        budget -= cost;
        costs.sent(link.record.channel.system(), cost);
        return true;
    }

    private boolean fitOnePacket(Link link, Downlink downlink) {
        int bytes = Packets.GAME_DATA_HEADER_BYTES + PacketDraft.mostBytes(link);
        for (Link other : companions) bytes += PacketDraft.mostBytes(other);
        return bytes <= downlink.viewer.packetBytes();
    }

    /** Returns how many bytes the link and its companions added. */
    private int draft(Link link, Downlink downlink) {
        int before = draft.bytes();
        int about = downlink.viewer.about(link.record.entity);
        draft.add(link, about);
        for (int i = 0; i < companions.size(); i++) draft.add(companions.get(i), about);
        return draft.bytes() - before;
    }

    private int beginPacket(Downlink downlink, int tick) {
        int sequence = downlink.nextSequence();
        Packets.gameData(sequence, tick, downlink.viewer.uplink().newestSequence(), packet);
        return sequence;
    }

    private void endPacket(PacketSink sink) {
        draft.writeTo(packet);
        sink.accept(packet.array(), packet.length());
    }
}
