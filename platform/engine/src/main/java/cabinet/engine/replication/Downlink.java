package cabinet.engine.replication;

import cabinet.engine.Costs;
import cabinet.engine.rules.Channel;
import cabinet.engine.sim.WorldPlayer;
import cabinet.wire.Sequences;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one connection has been sent, has acknowledged and is still owed. */
final class Downlink {
    private static final int ACKNOWLEDGED_BITS = 32;

    /** A client that acknowledges nothing is owed "gone" for all it ever saw; this many and it is timed out. */
    private static final int MAX_OWED = 50_000;

    final Viewer viewer;
    private final Replicator replicator;
    private final List<Channel> channels;
    private final SendSchedule schedule;
    private final IdentityHashMap<WireRecord, Link> links = new IdentityHashMap<>();

    /** Each channel's dirty links at its index, oldest and so most urgent first; then those in flight. */
    private final LinkQueues queues;

    private final int inFlight;
    private int lastSent;
    private int lastAcknowledged;
    private int owed;

    /** The last tick at which nothing that was due was left over. */
    private int emptiedAt;

    Downlink(Viewer viewer, Replicator replicator, List<Channel> channels, int origin) {
        this.viewer = viewer;
        this.replicator = replicator;
        this.channels = channels;
        this.schedule = replicator.schedule;
        this.inFlight = channels.size();
        this.queues = new LinkQueues(inFlight + 1);
        this.lastSent = origin;
        this.lastAcknowledged = origin;
    }

    void show(WireRecord record) {
        Link link = links.get(record);
        if (link == null) {
            link = new Link(this, record);

            links.put(record, link);
        } else if (link.visible) {
            return;
        } else {
            owed--;
        }
        link.visible = true;
        record.link(link);
        markDirty(link);
    }

    void hide(WireRecord record) {
        Link link = links.get(record);
        if (link == null || !link.visible) return;
        link.visible = false;
        record.unlink(link);
        owed++;
        if (link.everSent) markDirty(link);
        else discard(link);
    }

    void markDirty(Link link) {
        int queue = link.record.channel.index();
        if (link.queue != queue) queues.append(queue, link, replicator.tick());
    }

    /** The channel whose oldest change is most urgent; null if none is due and that urgent. Those sent by distance are {@link NearFirst}'s, and large ones go last. */
    @Nullable
    Channel mostUrgent(int tick, float atLeast) {
        Channel best = null;
        float bestUrgency = 0;
        // Links that only wait for their system's turn are not even looked at.
        long candidates = emptiedAt >= tick - 1 ? schedule.dueLately() : LinkQueues.ALL;
        for (int i = queues.nextOccupied(0, candidates); i < inFlight; i = queues.nextOccupied(i + 1, candidates)) {
            Link head = queues.first(i);
            if (head == null || head.stamp > schedule.lastDue(i)) continue;
            Channel channel = channels.get(i);
            float urgency = head.urgency(channel, tick);
            if (urgency > bestUrgency && channel.reach().range() == null && !channel.isLarge()) {
                best = channel;
                bestUrgency = urgency;
            }
        }

        if (best == null) emptiedAt = tick;
        return bestUrgency >= atLeast ? best : null;
    }

    @Nullable
    Link oldestDirty(Channel channel) {
        return queues.first(channel.index());
    }

    int lastDue(Channel channel) {
        return schedule.lastDue(channel.index());
    }

    /** A predicate was last asked when its system was due, and what is about to be sent may have changed since. */
    void askAgain(WireRecord record) {
        WorldPlayer player = viewer.subject();
        if (player != null) replicator.linker.interest.askAgain(record.channel.system(), record.entity, player);
    }

    /** Adds the unsettled links to whatever else the record's system sends about its entity. */
    void findUnsettledBeside(WireRecord record, List<Link> found) {
        for (int i = 0; i < record.siblings.size(); i++) {
            WireRecord other = record.siblings.get(i);
            Link link = other == record || other.unsettledLinks == 0 ? null : links.get(other);
            if (link != null && link.isUnsettled()) found.add(link);
        }
    }

    void forEachShown(Consumer<WireRecord> visit) {
        for (Link link : links.values()) {
            if (link.visible) visit.accept(link.record);
        }
    }

    int nextSequence() {
        return ++lastSent;
    }

    /** Notes that the link is in the packet being written. One that only goes along waits for its first packet's fate. */
    void sent(Link link) {
        if (viewer.listener != null) viewer.listener.sent(link.record, link.visible);
        link.everSent = true;
        link.record.allLinksDirty = false;
        if (link.queue != inFlight) queues.append(inFlight, link, lastSent);
    }

    /**
     * Settles every packet up to the client's newest. The client drops older packets, so one that it has not
     * acknowledged by now is lost for good.
     */
    void acknowledge(int newestLow, int bits, Costs costs) {
        int newest = Sequences.unwrap(newestLow, lastSent);
        if (newest > lastSent || newest <= lastAcknowledged) return;
        for (Link link = queues.first(inFlight); link != null && link.stamp <= newest; link = queues.first(inFlight)) {
            if (!arrived(newest - link.stamp, bits)) markDirty(link);
            else if (link.visible) queues.remove(link);
            else discard(link);
        }
        int arrivals = 0;
        for (int age = Math.min(newest - lastAcknowledged - 1, ACKNOWLEDGED_BITS); age >= 0; age--) {
            if (!arrived(age, bits)) continue;
            viewer.events().arrived(newest - age, lastSent);
            arrivals++;
        }
        costs.settled(newest - lastAcknowledged, arrivals);
        lastAcknowledged = newest;
    }

    int readAhead() {
        return owed + queues.readAhead();
    }

    boolean overflowed() {
        return owed > MAX_OWED;
    }

    void close() {
        for (Link link : links.values()) {
            if (link.visible) link.record.unlink(link);
            queues.remove(link);
        }
    }

    private static boolean arrived(int age, int bits) {
        return age == 0 || (age <= ACKNOWLEDGED_BITS && (bits >>> (age - 1) & 1) == 1);
    }

    private void discard(Link link) {

        queues.remove(link);
        links.remove(link.record);
        owed--;
    }
}
