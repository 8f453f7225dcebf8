package cabinet.server.match;

import cabinet.engine.Costs;
import java.util.List;

/**
 * A match's running totals, published by its thread once a second.
 *
 * @param tickNanos the time its ticks took, without the waits between
 * @param slowestTickNanos within the last second
 * @param lateTicks those that began more than a whole tick after they were due
 * @param packetsSettled those sent that a client has acknowledged or passed over
 */
public record MatchStats(
        long ticks,
        long tickNanos,
        long slowestTickNanos,
        long lateTicks,
        long packetsIn,
        long bytesIn,
        long packetsOut,
        long bytesOut,
        long packetsSettled,
        long packetsLost,
        List<Costs.Cost> systems) {

    static final MatchStats NONE = new MatchStats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, List.of());
}
