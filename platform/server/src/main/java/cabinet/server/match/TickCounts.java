package cabinet.server.match;

import java.util.concurrent.atomic.AtomicLong;

/** How many ticks a match has begun. Its thread counts, and any may read. */
final class TickCounts {
    final AtomicLong regular = new AtomicLong();

    /** Those in between, by which an abandoned match is {@linkplain FastForward hurried} to its end. */
    final AtomicLong hurried = new AtomicLong();
}
