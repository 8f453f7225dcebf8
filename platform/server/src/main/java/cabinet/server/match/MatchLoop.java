package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.match.Match;
import cabinet.engine.rules.GameInfo;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Inbox;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A match's life as its own thread lives it: wait for the start, play, record, announce the result. */
final class MatchLoop {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int RESULT_DELIVERY_SECONDS = 5;

    /** A match that people join and leave takes no more after this many, since all stay in its standings. */
    private static final int MAX_PLAYED = 2_000;

    private final LiveMatch live;
    private final Match match;
    private final GameInfo info;
    private final MatchServices services;
    private final FastForward fastForward;
    private final TickCounts counts;
    private final LongConsumer tickTimes;
    private final MatchStatsCounter stats = new MatchStatsCounter();
    private final SeatedViewers viewers;
    private final TickSchedule schedule;
    private final TickClock clock;
    private long lastCounted;
    private boolean crashed;

    MatchLoop(
            LiveMatch live,
            Match match,
            MatchServices services,
            FastForward fastForward,
            TickSchedule schedule,
            TickCounts counts) {
        this.live = live;
        this.match = match;
        this.info = live.gameVersion().info();
        this.services = services;
        this.fastForward = fastForward;
        this.counts = counts;
        this.tickTimes = services.tickTimes().of(info.id());
        this.viewers = new SeatedViewers(match, live.seats(), services, stats);
        this.schedule = schedule;
        this.clock = services.tickClock();
        this.lastCounted = clock.nanos();
    }

    /** Returns why the seats that are left must go. */
    Departure run() {
        Outcome outcome;
        List<Standing> standings;
        Fault fault = null;
        try {
            Optional<Departure> discarded = waitForStart();
            if (discarded.isPresent()) return discarded.get();
            outcome = play();
            if (outcome == Outcome.CRASHED) fault = live.control.fault();
            standings = fault == null ? match.standings() : match.unranked();
        } catch (Throwable thrown) {
            crashed = true;
            fault = Fault.thrown(thrown);
            outcome = Outcome.CRASHED;
            standings = match.unranked();
        }
        if (!live.isClosed()) recordAndAnnounce(outcome, standings, fault);
        return Departure.after(outcome);
    }

    /** Waits for the start. Returns a reason if there will be none. */
    private Optional<Departure> waitForStart() {
        long givesUpAt = services.nanos().getAsLong() + LONGEST_WAIT.toNanos();
        while (true) {
            tick();
            Outcome stop = live.control.stop();
            if (stop != null) return Optional.of(Departure.after(stop));
            if (live.seats().abandonIfEmpty(false)) return Optional.of(Departure.EXPIRED);
            if (services.nanos().getAsLong() - givesUpAt > 0) return Optional.of(Departure.EXPIRED);
            if (live.isPublic() && match.countDown()) live.start(MatchStart.byDefault(info));
            MatchStart order = live.control.start();
            if (order != null) {
                beginPlay(order);
                return Optional.empty();
            }
        }
    }

    private void beginPlay(MatchStart order) {
        viewers.catchUp();
        live.seats().setRejoinWindow(info.rejoinWindow());
        live.reporter.begin(order.options());
        services.listener().starting(live.matchId(), live.gameVersion(), match);
        match.start(order.options(), order.bots());
        publishLineup();
        services.listener().started(publishRoster());
    }

    private Outcome play() {
        while (match.phase() == Phase.RUNNING && !live.isClosed()) {
            Outcome stop = live.control.stop();
            if (stop != null) return stop;
            if (live.control.fault() != null) return Outcome.CRASHED;
            tick();
            if (viewers.isEmpty() && live.control.stop() == null && live.seats().abandonIfEmpty(true))
                fastForward.run(match, schedule, counts);
        }
        return Outcome.FINISHED;
    }

    /** Nobody is shown a result that a crash of the host could still lose. */
    private void recordAndAnnounce(Outcome outcome, List<Standing> standings, @Nullable Fault fault) {
        match.end();
        live.reporter.update(standings, viewers.people());
        CompletableFuture<Void> durable = live.reporter.record(outcome, fault);
        for (int left = MatchReporter.DURABLE_WITHIN_SECONDS * info.tickRate(); !durable.isDone(); left--) {
            if (left == 0) return;
            tick();
        }
        publishStatus();
        match.announce(outcome, standings);
        for (int left = RESULT_DELIVERY_SECONDS * info.tickRate(); left > 0 && viewers.hasConnections(); left--) {
            tick();
            viewers.freeUpToDateSeats(Departure.after(outcome));
        }
    }

    private void tick() {
        long now = clock.nanos();
        long due = schedule.next(now);
        boolean waited = due - now > 0;
        for (; due - now > 0; now = clock.nanos()) {
            // A plugin may have set the flag, which would turn this wait into a spin.
            Thread.interrupted();
            clock.park(due - now);
        }
        counts.regular.incrementAndGet();
        // A match that gives way has lost its seats, and the game must not take that for its players leaving.
        if (match.phase() == Phase.RUNNING && live.control.stop() != null) return;
        Inbox.TickPackets input = live.seats().inbox().take();
        boolean seatsChanged = viewers.catchUp();

        int lenientTimeout = Math.max(info.inputTimeoutTicks(), GameInfo.INPUT_TIMEOUT_SECONDS * info.tickRate());
        // Ticks run back to back leave clients no time to speak, but a match that is always behind must still count.
        boolean countSilence = waited || now - lastCounted >= schedule.periodNanos();
        if (countSilence) lastCounted = now;
        viewers.readAhead();
        viewers.receive(input);
        viewers.dropLostConnections(
                match.phase() == Phase.RUNNING ? info.inputTimeoutTicks() : lenientTimeout,
                lenientTimeout,
                countSilence);
        if (!crashed) advance(seatsChanged);
        viewers.send();
        live.control.answer(match);
        long took = clock.nanos() - now;
        stats.ticked(took, now - due > schedule.periodNanos());
        if (match.phase() == Phase.RUNNING) tickTimes.accept(took);
        if (stats.ticks() % Math.max(1, info.tickRate() / 4) == 0) live.seats().expire();
        if (stats.ticks() % info.tickRate() == 0) live.publish(stats.read(match.costs()));
    }

    private void advance(boolean seatsChanged) {
        if (live.control.takeStep()) match.step();
        else match.applyChanges();
        if (seatsChanged && match.phase() == Phase.RUNNING) publishRoster();
        // Also once a second, since the game may move players.
        if (seatsChanged || stats.ticks() % info.tickRate() == 0) publishLineup();
    }

    private MatchReport publishRoster() {
        if (match.playedCount() >= MAX_PLAYED) live.seats().stopAdmitting();
        MatchReport report = live.reporter.update(match.unranked(), viewers.people());
        publishStatus();
        return report;
    }

    private void publishLineup() {
        if (!info.schema().teams().isEmpty()) live.publish(viewers.lineup());
    }

    private void publishStatus() {
        var startedAt = live.report().map(MatchReport::startedAt).orElse(null);
        live.publish(new LiveMatch.Status(match.phase(), match.botCount(), startedAt));
    }
}
