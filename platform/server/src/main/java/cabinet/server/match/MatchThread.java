package cabinet.server.match;

import cabinet.engine.RemoteWorldLost;
import cabinet.engine.match.Match;
import cabinet.engine.rules.Game;
import cabinet.server.background.LogLabel;
import cabinet.server.seat.Departure;
import cabinet.server.storage.Database;
import cabinet.wire.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread of one match, and the cleaning up that must follow whatever its plugin does. */
final class MatchThread {
    private static final Logger LOG = LoggerFactory.getLogger(MatchThread.class);

    final LiveMatch live;
    final Thread thread;
    private final TickCounts counts = new TickCounts();
    private final MatchServices services;
    private final FastForward fastForward;
    private final CatchUp.Turns rerunTurns;
    private final long origin;
    private final AtomicBoolean abandoned = new AtomicBoolean();
    private final AtomicBoolean released = new AtomicBoolean();

    MatchThread(
            LiveMatch live,
            @Nullable Resumption resumption,
            MatchServices services,
            FastForward fastForward,
            CatchUp.Turns rerunTurns,
            TickStagger stagger) {
        this.rerunTurns = rerunTurns;
        this.live = live;
        this.services = services;
        this.fastForward = fastForward;
        this.origin = stagger.enter(live.gameVersion().info().maxPlayers());
        this.thread = new Thread(() -> run(resumption), "match-" + live.seats().game());
        // One that is stuck must not keep the process alive.
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** How many ticks have begun; 0 while the game is being defined. */
    long ticks() {
        return counts.regular.get() + counts.hurried.get();
    }

    TickProgress progress() {
        return new TickProgress(thread.getId(), live.resources.remoteTime().cpuNanos(), counts.regular.get(), ticks());
    }

    boolean isBetweenTicks() {
        return LockSupport.getBlocker(thread) instanceof TickClock;
    }

    /** Ends the match without its thread's help. Java cannot stop the thread itself. */
    void abandon(Outcome outcome, Fault fault) {
        if (abandoned.getAndSet(true)) return;
        var unused = record(outcome, fault).thenRun(() -> {
            live.close(Departure.after(outcome));

            thread.interrupt();
            // Closing resources is plugin code too, and is what stops a script.
            Thread closer = new Thread(this::release, thread.getName() + "-closer");
            closer.setDaemon(true);
            closer.start();
        });
    }

    private void run(@Nullable Resumption resumption) {
        Departure reason = Departure.CRASHED;
        LogLabel.set(live.matchId());
        try {
            Game game = live.lease.define(live.resources, live.description().seed());
            if (resumption == null)
                game.remote().engine().map(MatchNote.Scripted::new).ifPresent(live.journal::note);
            TickClock clock = services.tickClock();
            Match match = new Match(game, live.description().seed(), clock::nanos, 0);
            TickSchedule schedule = new TickSchedule(game.info().tickRate(), origin, clock.nanos());
            MatchTicker ticker = new MatchTicker(live, match, services, schedule, counts);
            if (resumption == null || new CatchUp(live, match, ticker, services, counts).run(resumption, rerunTurns)) {
                reason = new MatchLoop(live, match, services, fastForward, ticker)
                        .run(resumption == null ? null : resumption.saved());
            }
        } catch (RemoteWorldLost lost) {
            if (live.journal.isKept()) live.suspendAfterFailure();
            else
                record(Outcome.INTERRUPTED, Fault.interruption(lost + ", and it had no journal to be resumed from"))
                        .join();
            reason = Departure.INTERRUPTED;
        } catch (Throwable thrown) {
            // A later try will find the version's file.
            if (resumption != null && thrown instanceof GameCatalog.NotLoaded && Database.isAwayIn(thrown))
                live.suspend();
            else record(Outcome.CRASHED, Fault.thrown(thrown)).join();
        } finally {
            live.close(reason);
            release();
        }
    }

    private CompletableFuture<Void> record(Outcome outcome, Fault fault) {
        // Until it has been rerun, the stored record knows more of a resumed match than this host does.
        if (!live.caughtUp().isDone()) live.giveUp("it could not be resumed: " + fault.summary());
        return live.reporter
                .record(outcome, fault, () -> CompletableFuture.completedFuture(null))
                .copy()
                .completeOnTimeout(null, MatchReporter.DURABLE_WITHIN_SECONDS, TimeUnit.SECONDS);
    }

    private void release() {
        if (released.getAndSet(true)) return;
        try {
            live.resources.close();
        } catch (Throwable thrown) {
            LOG.warn(
                    "Match {} left a resource open: {}",
                    live.matchId(),
                    Fault.thrown(thrown).summary());
        } finally {
            live.lease.release();
        }
    }
}
