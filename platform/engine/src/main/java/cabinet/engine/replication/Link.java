package cabinet.engine.replication;

import org.jspecify.annotations.Nullable;

/**
 * What one viewer has of one record. A link is in at most one queue: dirty, or in flight. A change moves it from the
 * second to the first, so a late acknowledgement cannot clear a newer change and a loss resends only what is current.
 */
final class Link {
    final Feed feed;
    final WireRecord record;

    /** False once the record is gone or hidden, when the viewer is owed "gone". */
    boolean visible;

    boolean everSent;
    int indexInRecord;

    /** The tick at which the link turned dirty or, in flight, the sequence of its packet. */
    int stamp;

    int queue = LinkQueues.NONE;

    @Nullable
    Link previous;

    @Nullable
    Link next;

    /** The next in a ring of the viewer's links to what one system sends about one entity. */
    Link sibling = this;

    Link(Feed feed, WireRecord record) {
        this.feed = feed;
        this.record = record;
    }

    /** Whether the viewer may hold something else for the record than the host does. */
    boolean isUnsettled() {
        return queue != LinkQueues.NONE;
    }

    /** The most that the unsettled links of the ring can take in a packet. */
    int unsettledBytes() {
        int bytes = 0;
        Link link = this;
        do {
            if (link.isUnsettled()) bytes += PacketDraft.MESSAGE_HEADER_BYTES + link.record.size(link.visible);
            link = link.sibling;
        } while (link != this);
        return bytes;
    }

    void joinRingOf(Link other) {
        sibling = other.sibling;
        other.sibling = this;
    }

    void leaveRing() {
        Link before = this;
        while (before.sibling != this) before = before.sibling;
        before.sibling = sibling;
    }

    void markDirty() {
        feed.markDirty(this);
    }
}
