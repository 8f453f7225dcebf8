package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.RemoteWorldLost;
import cabinet.engine.Standing;
import cabinet.engine.Stay;
import cabinet.engine.match.Match;
import cabinet.engine.rules.GameInfo;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Seat;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A match's life as its own thread lives it: wait for the start, play, record, announce the result. */
final class MatchLoop {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int RESULT_DELIVERY_SECONDS = 5;

    /** Longer than any match is awake. */
    private static final Duration KEPT_FOR_GOOD = Duration.ofDays(365);

    /** Long enough for a reload. */
    private static final int SLEEPS_AFTER_SECONDS = 5;

    /** Bots get this long to bring the turn round to a person, who can then be told of it. */
    private static final int SLEEPS_IN_ANY_CASE_AFTER_SECONDS = 60;

    /** A match that takes its host down does so again within a moment of being resumed. */
    private static final int CLEARED_AFTER_SECONDS = 2;

    private final LiveMatch live;
    private final Match match;
    private final GameInfo info;
    private final MatchServices services;
    private final FastForward fastForward;
    private final MatchTicker ticker;
    private final SeatedViewers viewers;
    private final Ageing ageing;
    private @Nullable Duration sleepsFor;
    private int ticksUnattended;
    private int ticksUntilCleared;

    MatchLoop(LiveMatch live, Match match, MatchServices services, FastForward fastForward, MatchTicker ticker) {
        this.live = live;
        this.match = match;
        this.info = live.gameVersion().info();
        this.services = services;
        this.fastForward = fastForward;
        this.ticker = ticker;
        this.viewers = ticker.viewers;
        this.ageing = new Ageing(live, match);
    }

    /**
     * Returns why the seats that are left must go, unless the match has been set aside.
     *
     * @param resumed what was saved of a match that has been rerun; null for a new one
     */
    Departure run(@Nullable SavedMatch resumed) {
        Outcome outcome;
        List<Standing> standings;
        List<Stay> stays;
        Fault fault = null;
        try {
            match.journalTo(live.journal::write);
            if (resumed != null) takeUp(resumed);
            Optional<Departure> discarded = waitForStart();
            if (discarded.isPresent()) return discarded.get();
            outcome = play();
            if (live.isClosed()) return Departure.after(outcome);
            if (outcome == Outcome.CRASHED) fault = live.control.fault();
            if (outcome == Outcome.INTERRUPTED) fault = live.control.stopCause();
            standings = outcome == Outcome.CRASHED ? match.unranked() : match.standings();
            stays = openStays(outcome != Outcome.CRASHED);
        } catch (RemoteWorldLost lost) {
            ticker.noteCrash();
            throw lost;
        } catch (Throwable thrown) {
            ticker.noteCrash();
            fault = Fault.thrown(thrown);
            outcome = Outcome.CRASHED;
            standings = match.unranked();
            stays = openStays(false);
        }
        if (!live.isClosed()) recordAndAnnounce(outcome, standings, stays, fault);
        return live.control.isRenewed() ? Departure.RENEWED : Departure.after(outcome);
    }

    private List<Stay> openStays(boolean withPlaces) {
        return info.isEndless() && live.report().isPresent() ? match.openStays(withPlaces) : List.of();
    }

    private void takeUp(SavedMatch saved) {
        ticksUntilCleared = CLEARED_AFTER_SECONDS * info.tickRate();
        live.saves.store(match);
        if (match.phase() != Phase.WAITING) {
            keepSeatsAsInPlay();
            publishStart();
        }
        saved.ended().ifPresent(ended -> live.stop(ended.outcome()));
        if (match.phase() != Phase.ENDED) match.standStill(0);
    }

    /** Waits for the start. Returns a reason if there will be none. */
    private Optional<Departure> waitForStart() {
        long givesUpAt = services.nanos().getAsLong() + LONGEST_WAIT.toNanos();
        while (match.phase() == Phase.WAITING) {
            if (!staysHere()) return Optional.of(Departure.INTERRUPTED);
            tick();
            Outcome stop = live.control.stop();
            if (stop != null) return Optional.of(Departure.after(stop));
            if (live.seats().abandonIfEmpty(Seat::isScreen)) return Optional.of(Departure.EXPIRED);
            if (services.nanos().getAsLong() - givesUpAt > 0) return Optional.of(Departure.EXPIRED);
            MatchDescription description = live.description();
            if (live.seats().players() < description.arrangedFor() && live.control.start() == null)
                return Optional.of(Departure.UNMATCHED);
            if (startsByItself()) live.start(live.plan());
            MatchStart order = live.control.start();
            if (order != null) beginPlay(order);
        }
        return Optional.empty();
    }

    private boolean startsByItself() {
        if (live.description().isArranged()) return viewers.areAllConnected();
        if (live.isPublic() && match.countDown()) return true;
        return match.takeWishToStart()
                && live.control.start() == null
                && isFitToStart(live.plan().bots());
    }

    private boolean isFitToStart(boolean bots) {
        if (!info.canStart(live.seats().players(), bots)) return false;
        List<String> names = info.schema().teams();
        if (names.isEmpty()) return true;
        List<String> teams =
                viewers.lineup().teams().values().stream().map(names::get).toList();
        return LopsidedTeams.obstacle(info, teams, bots).isEmpty();
    }

    private void beginPlay(MatchStart order) {
        viewers.catchUp();
        Instant now = services.clock().instant();
        live.reporter.begin(order.options(), now);
        live.journal.note(new MatchNote.Started(now, order.options()));
        keepSeatsAsInPlay();
        services.listener().starting(live.matchId(), live.journal.epoch(), live.gameVersion(), match);
        ticker.enterGame();
        match.start(order.options(), order.bots(), live.description().occasion());
        ticker.leaveGame();
        live.saves.store(match);
        viewers.obeyRules();
        // Neither players nor the history hear of a start that a kill could take back.
        live.journal.flush().join();
        publishStart();
    }

    private void keepSeatsAsInPlay() {
        sleepsFor = live.sleepsFor().orElse(null);
        live.seats().setRejoinWindow(sleepsFor == null ? info.rejoinWindow() : KEPT_FOR_GOOD);
        if (sleepsFor != null) live.seats().renewReservations();
    }

    private void publishStart() {
        ticker.publishLineup();
        services.listener().started(ticker.publishRoster());
    }

    private Outcome play() {
        while (match.phase() == Phase.RUNNING && live.control.stop() == null && staysHere()) {
            if (live.control.fault() != null) return Outcome.CRASHED;
            if (live.control.isRenewed()) match.callTime();
            tick();
            if (live.control.stop() != null) break;
            if (info.isEndless()) ageing.tick();
            if (info.endsWhenAllAway() && !viewers.hasPlayer() && live.seats().abandonIfEmpty(seat -> false)) break;
            if (viewers.isEmpty() && live.seats().abandonIfEmpty(seat -> true)) ticker.hurry(fastForward);
            else if (sleepsFor != null) sleepIfUnattended(sleepsFor);
        }
        return match.phase() == Phase.ENDED
                ? Outcome.FINISHED
                : Objects.requireNonNullElse(live.control.stop(), Outcome.FINISHED);
    }

    /** Stands still for as long as another node may be taking over, and sets the match aside if it must leave. */
    private boolean staysHere() {
        while (!live.isClosed() && live.control.stop() == null) {
            MatchJournal.Ownership ownership = live.journal.ownership();
            if (ownership == MatchJournal.Ownership.LOST || live.control.mustSuspend()) {
                match.checkpoint();
                viewers.stays.finishTapes();
                live.suspend();
            } else if (ownership == MatchJournal.Ownership.UNSURE || match.isStandingStill()) {
                new Standstill(live, match, ticker).run();
            } else {
                break;
            }
        }
        return !live.isClosed();
    }

    private void tick() {
        ticker.tick();
        if (ticksUntilCleared > 0 && --ticksUntilCleared == 0) live.journal.clearSuspicion();
    }

    private void sleepIfUnattended(Duration longest) {
        ticksUnattended = viewers.hasConnectedPlayer() || !viewers.hasPlayer() ? 0 : ticksUnattended + 1;
        int seconds = ticksUnattended / info.tickRate();
        if (seconds < SLEEPS_AFTER_SECONDS || match.phase() != Phase.RUNNING) return;
        if (ticker.publishTurns() && seconds < SLEEPS_IN_ANY_CASE_AFTER_SECONDS) return;
        if (live.journal.isKept()) {
            match.checkpoint();
            live.sleep(longest);
        } else {
            live.interrupt("its players were away, and it could not sleep without its journal");
        }
    }

    /** Nobody is shown a result that a crash of the host could still lose. */
    private void recordAndAnnounce(Outcome outcome, List<Standing> standings, List<Stay> stays, @Nullable Fault fault) {
        match.end();
        viewers.giveUpSavedData();
        // Each person's own record says all there is to say of them.
        if (info.isEndless()) live.reporter.update(List.of(), Map.of());
        else live.reporter.update(standings, viewers.people());
        CompletableFuture<Void> durable =
                live.reporter.record(outcome, fault, () -> viewers.stays.endAll(stays, outcome));
        if (live.isSetAside()) return;
        for (int left = MatchReporter.DURABLE_WITHIN_SECONDS * info.tickRate(); !durable.isDone(); left--) {
            if (left == 0) return;
            ticker.tick();
        }
        ticker.publishStatus();
        if (live.control.isRenewed()) return;
        match.announce(outcome, standings);
        for (int left = RESULT_DELIVERY_SECONDS * info.tickRate(); left > 0 && viewers.hasConnections(); left--) {
            ticker.tick();
            viewers.freeUpToDateSeats(Departure.after(outcome));
        }
    }
}
