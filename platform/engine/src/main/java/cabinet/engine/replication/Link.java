package cabinet.engine.replication;

import cabinet.engine.rules.Channel;
import org.jspecify.annotations.Nullable;

/**
 * What one viewer has of one record. A link is in at most one queue: dirty, or in flight. A change moves it from the
 * second to the first, so a late acknowledgement cannot clear a newer change and a loss resends only what is current.
 */
final class Link {
    final Downlink downlink;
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

    Link(Downlink downlink, WireRecord record) {
        this.downlink = downlink;
        this.record = record;
    }

    /** Whether the viewer may hold something else for the record than the host does. */
    boolean isUnsettled() {
        return queue != LinkQueues.NONE;
    }

    /** How long a dirty link has waited, in the sending periods of its channel. */
    float urgency(Channel channel, int tick) {
        return (tick - stamp + 1f) / channel.everyTicks();
    }

    void markDirty() {
        downlink.markDirty(this);
    }
}
