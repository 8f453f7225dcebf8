package cabinet.server.console;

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
final class Pulse {
    private final LiveMatch match;
    private Totals counted = Totals.ZERO;
    private List<Costs.Cost> costs = List.of();
    private Totals lastSecond = Totals.ZERO;
    private long slowestTickNanos;
    private List<NodeFigures.SystemLoad> systems = List.of();

    Pulse(LiveMatch match) {
        this.match = match;
    }

    /** Returns what is new since the last reading, and adds each system's part to the map. */
    Totals read(Map<String, NodeFigures.Spent> bySystem) {
        MatchStats stats = match.stats();
        Totals added = Totals.of(stats).plus(-1, counted);
        if (added.ticks() == 0) return added;
        double perSecond = (double) match.gameVersion().info().tickRate() / added.ticks();
        List<NodeFigures.SystemLoad> loads = new ArrayList<>();
        for (int i = 0; i < stats.systems().size(); i++) {
            Costs.Cost now = stats.systems().get(i);
            Costs.Cost before = costs.isEmpty() ? new Costs.Cost(now.system(), 0, 0) : costs.get(i);
            var spent = new NodeFigures.Spent(now.nanos() - before.nanos(), now.bytes() - before.bytes());
            bySystem.merge(now.system(), spent, NodeFigures.Spent::plus);
            loads.add(new NodeFigures.SystemLoad(
                    now.system(), spent.nanos() / 1e3 / added.ticks(), Math.round(spent.bytes() * perSecond)));
        }
        counted = Totals.of(stats);
        costs = stats.systems();
        lastSecond = Totals.ZERO.plus(perSecond, added);
        slowestTickNanos = stats.slowestTickNanos();
        systems = List.copyOf(loads);
        return added;
    }

    Totals lastSecond() {
        return lastSecond;
    }

    long slowestTickNanos() {
        return slowestTickNanos;
    }

    NodeFigures.MatchLine line() {
        LiveMatch.Status status = match.status();
        return new NodeFigures.MatchLine(
                match.matchId(),
                match.gameVersion().gameType(),
                match.gameVersion().version(),
                match.room().orElse(null),
                status.phase().name().toLowerCase(Locale.ROOT),
                status.startedAt(),
                match.seats().players(),
                status.bots(),
                match.seats().spectators(),
                lastSecond.asLoad(slowestTickNanos),
                systems);
    }
}
