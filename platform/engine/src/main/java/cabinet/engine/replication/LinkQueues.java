package cabinet.engine.replication;

import org.jspecify.annotations.Nullable;

/**
 * Numbered queues threaded through their links, so that moving a link allocates nothing and needs no search. Their
 * ends lie in one array, because a tick's cost is mostly the memory that it touches.
 */
final class LinkQueues {
    static final int NONE = -1;
    /** The bits of all queues. */
    static final long ALL = -1;

    private static final int REFERENCES_PER_CACHE_LINE = 16;
    private static final int LAST_BIT = Long.SIZE - 1;

    /** Each queue's first link, and then each one's last. */
    private final @Nullable Link[] ends;

    private final int count;

    /** A bit for each of the first queues that has a link. The last bit is always set. */
    private long occupied = 1L << LAST_BIT;

    LinkQueues(int count) {
        this.count = count;
        this.ends = new Link[2 * count];
    }

    @Nullable
    Link first(int queue) {
        return ends[queue];
    }

    /** The last bit stands for all the later queues too. */
    static long bitOf(int queue) {
        return 1L << Math.min(queue, LAST_BIT);
    }

    /** The first queue from this one on that may both have a link and be among these bits. */
    int nextOccupied(int queue, long among) {
        return queue >= LAST_BIT
                ? queue
                : queue + Long.numberOfTrailingZeros((occupied & (among | 1L << LAST_BIT)) >>> queue);
    }

    int readAhead() {
        int sum = 0;
        for (int i = ends.length - 1; i >= 0; i -= REFERENCES_PER_CACHE_LINE) sum += ends[i] == null ? 1 : 0;
        return sum;
    }

    /** Moves the link to the end of a queue, from wherever it is. A queue's stamps must not fall. */
    void append(int queue, Link link, int stamp) {
        if (link.isUnsettled()) unthread(link);
        else link.record.unsettledLinks++;
        Link last = ends[count + queue];
        link.queue = queue;
        link.stamp = stamp;
        link.previous = last;
        if (last == null) ends[queue] = link;
        else last.next = link;
        ends[count + queue] = link;
        occupied |= bitOf(queue);
    }

    void remove(Link link) {
        if (!link.isUnsettled()) return;
        unthread(link);
        link.record.unsettledLinks--;
    }

    private void unthread(Link link) {
        if (link.previous == null) ends[link.queue] = link.next;
        else link.previous.next = link.next;
        if (link.next == null) ends[count + link.queue] = link.previous;
        else link.next.previous = link.previous;
        if (link.queue < LAST_BIT && ends[link.queue] == null) occupied &= ~(1L << link.queue);
        link.previous = null;
        link.next = null;
        link.queue = NONE;
    }
}
