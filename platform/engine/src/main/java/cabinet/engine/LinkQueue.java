package cabinet.engine;

import org.jspecify.annotations.Nullable;

/** A queue threaded through its links, so that moving one allocates nothing and needs no search. */
final class LinkQueue {
    private @Nullable Link first;
    private @Nullable Link last;

    @Nullable
    Link first() {
        return first;
    }

    /** Moves the link here from wherever it is. Stamps must not fall. */
    void append(Link link, int stamp) {
        link.leaveQueue();
        link.queue = this;
        link.stamp = stamp;
        link.previous = last;
        if (last == null) first = link;
        else last.next = link;
        last = link;
    }

    void remove(Link link) {
        if (link.previous == null) first = link.next;
        else link.previous.next = link.next;
        if (link.next == null) last = link.previous;
        else link.next.previous = link.previous;
        link.previous = null;
        link.next = null;
        link.queue = null;
    }
}
