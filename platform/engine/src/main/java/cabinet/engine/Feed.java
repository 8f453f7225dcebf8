package cabinet.engine;

import cabinet.wire.Sequences;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one connection has been sent, has acknowledged and is still owed. */
final class Feed {
    private static final int ACKNOWLEDGED_BITS = 32;

    /** A client that acknowledges nothing is owed "gone" for all it ever saw; this many and it is timed out. */
    private static final int MAX_OWED = 50_000;

    final Viewer viewer;
    private final Replicator replicator;
    private final List<Channel> channels;
    private final IdentityHashMap<WireRecord, Link> links = new IdentityHashMap<>();

    /** By channel, oldest first, so the head of each is its most urgent. */
    private final LinkQueue[] dirty;

    private final LinkQueue inFlight = new LinkQueue();
    private int lastSent;
    private int lastAcknowledged;
    private int owed;

    Feed(Viewer viewer, Replicator replicator, List<Channel> channels, int origin) {
        this.viewer = viewer;
        this.replicator = replicator;
        this.channels = channels;
        this.dirty = channels.stream().map(channel -> new LinkQueue()).toArray(LinkQueue[]::new);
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

    boolean shows(WireRecord record) {
        Link link = links.get(record);
        return link != null && link.visible;
    }

    void markDirty(Link link) {
        LinkQueue queue = dirty[link.record.channel.index()];
        if (link.queue != queue) queue.append(link, replicator.tick());
    }

    /** The queue whose head has waited longest, measured in its own sending periods; null if none is due. */
    @Nullable
    LinkQueue mostUrgent(int tick) {
        if (!replicator.isSettled()) return null;
        LinkQueue best = null;
        float bestUrgency = 0;
        for (int i = 0; i < dirty.length; i++) {
            Link head = dirty[i].first();
            if (head == null || head.stamp > lastDue(channels.get(i))) continue;
            float urgency = (tick - head.stamp + 1f) / channels.get(i).everyTicks();
            if (urgency > bestUrgency) {
                best = dirty[i];
                bestUrgency = urgency;
            }
        }
        return best;
    }

    int lastDue(Channel channel) {
        return replicator.lastDue(channel);
    }

    void askAgain(WireRecord record) {
        replicator.sight.askAgain(viewer, record);
    }

    int nextSequence() {
        return ++lastSent;
    }

    /** Notes that the link is in the packet being written. */
    void sent(Link link) {
        link.everSent = true;
        inFlight.append(link, lastSent);
    }

    /**
     * Settles every packet up to the client's newest. The client drops older packets, so one that it has not
     * acknowledged by now is lost for good.
     */
    void acknowledge(int newestLow, int bits, Costs costs) {
        int newest = Sequences.unwrap(newestLow, lastSent);
        if (newest > lastSent || newest <= lastAcknowledged) return;
        for (Link link = inFlight.first(); link != null && link.stamp <= newest; link = inFlight.first()) {
            if (!arrived(newest - link.stamp, bits)) markDirty(link);
            else if (link.visible) link.leaveQueue();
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

    boolean overflowed() {
        return owed > MAX_OWED;
    }

    void close() {
        for (Link link : links.values()) {
            if (link.visible) link.record.unlink(link);
        }
    }

    private static boolean arrived(int age, int bits) {
        return age == 0 || (age <= ACKNOWLEDGED_BITS && (bits >>> (age - 1) & 1) == 1);
    }

    private void discard(Link link) {
        link.leaveQueue();
        links.remove(link.record);
        owed--;
    }
}
