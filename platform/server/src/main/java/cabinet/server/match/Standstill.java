package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.match.Match;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.ObjectUtils;

/** Holds a match still until its players are back, and then counts down. The game sees nothing of it. */
final class Standstill {
    /** How long the first player to be back waits for the others. */
    private static final int SECONDS_FOR_THE_OTHERS = 5;

    private static final int COUNTDOWN_SECONDS = 3;

    /** How long a match waits for anybody at all, if it loses nothing by going on without them. */
    private static final Duration BRIEF_WAIT = Duration.ofSeconds(15);

    /** The same for one that would be played out behind its players' backs, unless it keeps seats for longer. */
    private static final Duration LONG_WAIT = Duration.ofSeconds(60);

    private final LiveMatch live;
    private final Match match;
    private final MatchTicker ticker;
    private final SeatedViewers viewers;
    private final int tickRate;

    Standstill(LiveMatch live, Match match, MatchTicker ticker) {
        this.live = live;
        this.match = match;
        this.ticker = ticker;
        this.viewers = ticker.viewers;
        this.tickRate = live.gameVersion().info().tickRate();
    }

    /** Returns as play goes on, or early if the match is closed or must stop, be suspended or wait for ownership. */
    void run() {
        match.standStill(0);
        if (live.journal.ownership() == MatchJournal.Ownership.UNSURE) sendEverybodyAway();
        if (isCutShort()) return;
        live.setAvailable(true);
        if (!awaitAnybody() || !awaitTheOthers() || !countDown()) return;
        live.seats().renewReservations();
        match.goOn();
    }

    /** They must not stay here while an heir waits for them. */
    private void sendEverybodyAway() {
        live.setAvailable(false);
        while (live.journal.ownership() == MatchJournal.Ownership.UNSURE && !isToldToLeave()) {
            live.seats().dropAll();
            ticker.skipTick();
        }
    }

    private boolean awaitAnybody() {
        boolean sleeps = live.sleepsFor().isPresent();
        if (!sleeps && !viewers.expectsAnybody()) return true;
        boolean canGoOnAlone = sleeps || match.phase() == Phase.WAITING;
        Duration wait = canGoOnAlone
                ? BRIEF_WAIT
                : ObjectUtils.max(LONG_WAIT, live.gameVersion().info().rejoinWindow());
        if (!standWhile(() -> !viewers.hasConnectedPlayer() && live.seats().players() > 0, wait.toSeconds(), 0))
            return false;
        if (canGoOnAlone || viewers.hasConnectedPlayer() || live.seats().players() == 0) return true;
        live.giveUp("none of its players came back within " + wait.toSeconds() + " s of its being resumed");
        return false;
    }

    private boolean awaitTheOthers() {
        return standWhile(() -> viewers.hasConnectedPlayer() && viewers.missesAnybody(), SECONDS_FOR_THE_OTHERS, 0);
    }

    /** Nobody is caught out by a match that they have woken themselves, or that has not started. */
    private boolean countDown() {
        if (match.phase() != Phase.RUNNING || !viewers.expectsAnybody() || !viewers.hasConnectedPlayer()) return true;
        for (int left = COUNTDOWN_SECONDS; left > 0; left--) {
            if (!standWhile(() -> true, 1, left)) return false;
        }
        return true;
    }

    /** Returns false if it was cut short. */
    private boolean standWhile(BooleanSupplier condition, long mostSeconds, int shownSeconds) {
        for (long left = mostSeconds * tickRate; left > 0 && condition.getAsBoolean(); left--) {
            ticker.standStill(shownSeconds);
            if (isCutShort()) return false;
        }
        return true;
    }

    private boolean isCutShort() {
        return isToldToLeave() || live.journal.ownership() != MatchJournal.Ownership.SURE;
    }

    private boolean isToldToLeave() {
        return live.isClosed() || live.control.stop() != null || live.control.mustSuspend();
    }
}
