package cabinet.server.match;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Puts each new match's ticks just after those of the one before. Matches that follow on each other find the code warm
 * and the transport awake; if all ticked in the same instant, their packets would wait, and in a changing order.
 */
final class TickStagger {
    // Less than a tick takes to run and send, so that the threads do not go idle in between.
    private static final long MATCH_NANOS = 20_000;
    private static final long PLAYER_NANOS = 3_000;

    private final AtomicLong next = new AtomicLong();

    /** Returns a time, on the {@link TickClock}, from which to count the match's ticks. */
    long enter(int maxPlayers) {
        return next.getAndAdd(MATCH_NANOS + PLAYER_NANOS * maxPlayers);
    }
}
