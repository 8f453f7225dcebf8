package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.TurnedAway;
import cabinet.engine.match.Match;
import cabinet.engine.sim.Admittance;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Seat;
import cabinet.server.seat.Tickets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Does to a match's seats what its rules have decided, on the match's thread. */
final class AdmittanceEnforcer {
    private final LiveMatch live;
    private final Match match;

    /** Those whose join the rules have yet to be seen to take. */
    private final List<Seat> unanswered = new ArrayList<>();

    private @Nullable MatchStart planned;
    private boolean closed;

    AdmittanceEnforcer(LiveMatch live, Match match) {
        this.live = live;
        this.match = match;
    }

    /** Tells rules that run or are asked before the start what options the room has now. */
    void passOnPlan() {
        MatchStart plan = live.plan();
        if (!plan.equals(planned)) match.plan(plan.options(), live.description().occasion());
        planned = plan;
    }

    void expect(Seat seat) {
        unanswered.add(seat);
    }

    /** After the match has applied its changes. */
    void enforce(List<SeatedViewer> viewers) {
        Admittance admittance = match.admittance();
        if (closed != admittance.isClosed()) {
            closed = admittance.isClosed();
            live.seats().setClosedByRules(closed);
        }
        List<TurnedAway> turnedAway = admittance.takeTurnedAway();
        if (!turnedAway.isEmpty()) live.publishDismissed(admittance.dismissedIdentities());
        for (TurnedAway gone : turnedAway) {
            viewers.stream()
                    .filter(seated -> seated.viewer.person() == gone.person())
                    .findFirst()
                    .ifPresent(seated -> takeSeat(seated, gone));
        }
        unanswered.forEach(Seat::noteLetIn);
        unanswered.clear();
    }

    /** Whoever is dismissed in the last tick is told the result instead. */
    private void takeSeat(SeatedViewer seated, TurnedAway gone) {
        if (!gone.atJoin() && match.phase() == Phase.ENDED) return;
        Departure reason = gone.atJoin() ? Departure.REFUSED : Departure.DISMISSED;
        live.seats().free(seated.seat, Tickets.Gone.of(reason, live.matchId()).saying(gone.reason()));
    }
}
