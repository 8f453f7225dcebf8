package cabinet.server.monitoring;

import cabinet.engine.Costs;
import cabinet.server.match.LiveMatch;
import cabinet.server.match.MatchStats;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Turns one match's running totals into rates. They are worked out from the ticks between two readings, since a match
 * publishes on its own clock and a reading may find none or two of its seconds.
 */
final class MatchRates {
    private final LiveMatch match;
    private StatsTotals counted = StatsTotals.ZERO;
    private List<Costs.Cost> costs = List.of();
    private StatsTotals lastSecond = StatsTotals.ZERO;
    private long slowestTickNanos;
    private List<NodeStats.SystemLoad> systems = List.of();

    MatchRates(LiveMatch match) {
        this.match = match;
    }

    /** Returns what is new since the last reading, and adds each system's part to the map. */
    StatsTotals read(Map<String, NodeStats.Spent> bySystem) {
        MatchStats stats = match.stats();
        StatsTotals added = StatsTotals.of(stats).plus(-1, counted);
        if (added.ticks() == 0) return added;
        double perSecond = (double) match.gameVersion().info().tickRate() / added.ticks();
        List<NodeStats.SystemLoad> loads = new ArrayList<>();
        for (int i = 0; i < stats.systems().size(); i++) {
            Costs.Cost now = stats.systems().get(i);
            Costs.Cost before = costs.isEmpty() ? new Costs.Cost(now.system(), 0, 0) : costs.get(i);
            var spent = new NodeStats.Spent(now.nanos() - before.nanos(), now.bytes() - before.bytes());
            bySystem.merge(now.system(), spent, NodeStats.Spent::plus);
            loads.add(new NodeStats.SystemLoad(
                    now.system(), spent.nanos() / 1e3 / added.ticks(), Math.round(spent.bytes() * perSecond)));
        }
        counted = StatsTotals.of(stats);
        costs = stats.systems();
        lastSecond = StatsTotals.ZERO.plus(perSecond, added);
        slowestTickNanos = stats.slowestTickNanos();
        systems = List.copyOf(loads);
        return added;
    }

    StatsTotals lastSecond() {
        return lastSecond;
    }

    long slowestTickNanos() {
        return slowestTickNanos;
    }

    NodeStats.MatchLine line() {
        LiveMatch.Status status = match.status();
        return new NodeStats.MatchLine(
                match.matchId(),
                match.gameVersion().gameType(),
                match.gameVersion().version(),
                match.description().room(),
                status.phase().name().toLowerCase(Locale.ROOT),
                status.startedAt(),
                match.seats().players(),
                status.bots(),
                match.seats().spectators(),
                lastSecond.asLoad(slowestTickNanos),
                systems);
    }
}
