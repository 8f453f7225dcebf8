package cabinet.server.match;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds matches whose thread has stopped ticking. It counts its own rounds rather than time, so a pause of the whole
 * JVM, which stops it too, costs one round and trips nothing.
 */
final class Watchdog {
    static final int ROUNDS_PER_SECOND = 2;
    private static final int TICK_SECONDS = 5;

    /** Loading classes or starting a script engine is slow on a busy host. */
    private static final int DEFINE_SECONDS = 30;

    private record Sighting(long beats, int rounds) {}

    private Map<MatchThread, Sighting> last = Map.of();

    void makeRound(List<MatchThread> threads) {
        Map<MatchThread, Sighting> seen = new HashMap<>();
        for (MatchThread thread : threads) {
            long beats = thread.beats();
            Sighting before = last.get(thread);
            int rounds = before != null && before.beats == beats ? before.rounds + 1 : 0;
            int limit = beats == 0 ? DEFINE_SECONDS : TICK_SECONDS;
            if (rounds == limit * ROUNDS_PER_SECOND) thread.abandon(limit);
            seen.put(thread, new Sighting(beats, rounds));
        }
        last = seen;
    }
}
