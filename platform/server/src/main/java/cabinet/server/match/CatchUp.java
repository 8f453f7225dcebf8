package cabinet.server.match;

import cabinet.engine.RemoteWorldLost;
import cabinet.engine.match.Match;
import cabinet.engine.match.Rerun;
import cabinet.engine.record.JournalEntry;
import cabinet.server.storage.Database;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** Reruns a resumed match flat out to the end of its journal, on its own thread. A state that differs is never played on. */
final class CatchUp {

    /** The reruns that may run at once, so that each is timed by its own work and the first players wait the least. */
    static final class Turns {
        private final Semaphore free = new Semaphore(Runtime.getRuntime().availableProcessors());
    }

    private final LiveMatch live;
    private final Match match;
    private final MatchTicker ticker;
    private final MatchServices services;
    private final TickCounts counts;

    CatchUp(LiveMatch live, Match match, MatchTicker ticker, MatchServices services, TickCounts counts) {
        this.live = live;
        this.match = match;
        this.ticker = ticker;
        this.services = services;
        this.counts = counts;
    }

    /** Returns false if the match was closed instead. */
    boolean run(Resumption resumption, Turns turns) {
        while (!turns.free.tryAcquire()) {
            if (leaveIfTold()) return false;
            ticker.skipTick();
        }
        // Also if the game's code never returns.
        AtomicBoolean held = new AtomicBoolean(true);
        Runnable giveBack = () -> {
            if (held.getAndSet(false)) turns.free.release();
        };
        var unused = live.closed().thenRun(giveBack);
        try (Resumption.Entries entries = resumption.entries().get()) {
            rerun(entries, resumption.saved());
        } catch (RemoteWorldLost lost) {
            live.suspendAfterFailure();
        } catch (Throwable thrown) {
            if (thrown instanceof IOException && Database.isAwayIn(thrown)) live.suspend();
            else
                live.giveUp("a rerun of its journal failed at tick %d with %s"
                        .formatted(match.world().tick(), Fault.thrown(thrown).summary()));
        } finally {
            ticker.leaveGame();
            giveBack.run();
        }
        return !live.isClosed();
    }

    private void rerun(Resumption.Entries entries, SavedMatch saved) throws IOException {
        Rerun rerun = new Rerun(
                match,
                () -> services.listener().starting(live.matchId(), live.journal.epoch(), live.gameVersion(), match));
        long deadline = services.tickClock().nanos() + Resumption.LONGEST_RERUN.toNanos();
        long inputsLeft = saved.inputs();
        match.setRerun(true);
        for (JournalEntry entry = entries.next(); entry != null && !leaveIfTold(); entry = entries.next()) {
            // The host has lived through all but the last input before, so only that can be what took it down.
            if (entry instanceof JournalEntry.Input && --inputsLeft == 0) ticker.enterGame();
            counts.hurried.incrementAndGet();
            if (!rerun.apply(entry)) {
                live.giveUp("a rerun of its journal went otherwise by tick %d: %s"
                        .formatted(
                                match.world().tick(),
                                saved.whyItMayDiffer(match.scriptEngine().orElse(null))));
            } else if (services.tickClock().nanos() - deadline > 0) {
                live.giveUp("a rerun of its journal would take over " + Resumption.LONGEST_RERUN.toSeconds() + " s");
            }
        }
        match.setRerun(false);
        if (live.isClosed()) return;
        ticker.viewers.adopt(rerun, saved);
        live.setAvailable(true);
    }

    private boolean leaveIfTold() {
        if (live.control.mustSuspend()) live.suspend();
        return live.isClosed();
    }
}
