package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Standing;
import cabinet.engine.match.Match;
import cabinet.engine.rules.GameInfo;
import cabinet.engine.rules.Setting;
import cabinet.server.seat.Departure;
import cabinet.server.seat.Inbox;
import cabinet.wire.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A match's life as its own thread lives it: fill, play, record, say farewell. */
final class MatchLoop {
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);
    private static final int FAREWELL_SECONDS = 5;

    /** A match that people join and leave takes no more after this many, since all stay in its standings. */
    private static final int MAX_PLAYED = 2_000;

    private final LiveMatch live;
    private final Match match;
    private final GameInfo info;
    private final Venue venue;
    private final FastForward fastForward;
    private final TickCounts counts;
    private final LongConsumer tickTimes;
    private final Meter meter = new Meter();
    private final Attendance attendance;
    private final Pace pace;
    private long lastCounted = System.nanoTime();
    private boolean crashed;

    MatchLoop(LiveMatch live, Match match, Venue venue, FastForward fastForward, Pace pace, TickCounts counts) {
        this.live = live;
        this.match = match;
        this.info = live.edition().info();
        this.venue = venue;
        this.fastForward = fastForward;
        this.counts = counts;
        this.tickTimes = venue.tickTimes().of(info.id());
        this.attendance = new Attendance(match, live.seats(), venue, meter);
        this.pace = pace;
    }

    /** Returns why the seats that are left must go. */
    Departure run() {
        Outcome outcome;
        List<Standing> standings;
        Fault fault = null;
        try {
            Optional<Departure> discarded = fill();
            if (discarded.isPresent()) return discarded.get();
            outcome = play();
            if (outcome == Outcome.CRASHED) fault = live.orders.fault();
            standings = fault == null ? match.standings() : match.unranked();
        } catch (Throwable thrown) {
            crashed = true;
            fault = Fault.thrown(thrown);
            outcome = Outcome.CRASHED;
            standings = match.unranked();
        }
        if (!live.isClosed()) conclude(outcome, standings, fault);
        return Departure.after(outcome);
    }

    /** Waits for the start. Returns a reason if there will be none. */
    private Optional<Departure> fill() {
        long givesUpAt = venue.nanos().getAsLong() + LONGEST_WAIT.toNanos();
        while (true) {
            tick();
            Outcome stop = live.orders.stop();
            if (stop != null) return Optional.of(Departure.after(stop));
            if (live.seats().abandonIfEmpty(false)) return Optional.of(Departure.EXPIRED);
            if (venue.nanos().getAsLong() - givesUpAt > 0) return Optional.of(Departure.EXPIRED);
            if (live.room().isEmpty() && match.countDown()) {
                live.start(Setting.complete(info.roomOptions(), Map.of()), true);
            }
            Orders.Start order = live.orders.start();
            if (order != null) {
                start(order);
                return Optional.empty();
            }
        }
    }

    private void start(Orders.Start order) {
        attendance.catchUp();
        live.seats().setRejoinWindow(info.rejoinWindow());
        live.closing.begin(order.options());
        venue.chronicle().starting(live.matchId(), live.edition(), match);
        match.start(order.options(), order.bots());
        publishLineup();
        venue.chronicle().started(publishRoster());
    }

    private Outcome play() {
        while (match.phase() == Phase.RUNNING && !live.isClosed()) {
            Outcome stop = live.orders.stop();
            if (stop != null) return stop;
            if (live.orders.fault() != null) return Outcome.CRASHED;
            tick();
            if (attendance.isEmpty()
                    && live.orders.stop() == null
                    && live.seats().abandonIfEmpty(true)) fastForward.run(match, pace, counts);
        }
        return Outcome.FINISHED;
    }

    /** Nobody is shown a result that a crash of the host could still lose. */
    private void conclude(Outcome outcome, List<Standing> standings, @Nullable Fault fault) {
        match.end();
        live.closing.update(standings, attendance.people());
        CompletableFuture<Void> durable = live.closing.record(outcome, fault);
        for (int left = Closing.DURABLE_WITHIN_SECONDS * info.tickRate(); !durable.isDone(); left--) {
            if (left == 0) return;
            tick();
        }
        publishStatus();
        match.announce(outcome, standings);
        for (int left = FAREWELL_SECONDS * info.tickRate(); left > 0 && attendance.hasConnections(); left--) {
            tick();
            attendance.dismissSatisfied(Departure.after(outcome));
        }
    }

    private void tick() {
        long now = System.nanoTime();
        long due = pace.next(now);
        boolean waited = due - now > 0;
        for (; due - now > 0; now = System.nanoTime()) {
            // A plugin may have set the flag, which would turn this wait into a spin.
            Thread.interrupted();
            LockSupport.parkNanos(pace, due - now);
        }
        counts.regular.incrementAndGet();
        // A match that gives way has lost its seats, and the game must not take that for its players leaving.
        if (match.phase() == Phase.RUNNING && live.orders.stop() != null) return;
        Inbox.Delivery input = live.seats().inbox().take();
        boolean seatsChanged = attendance.catchUp();

        int patience = Math.max(info.inputTimeoutTicks(), GameInfo.INPUT_TIMEOUT_SECONDS * info.tickRate());
        // Ticks run back to back leave clients no time to speak, but a match that is always behind must still count.
        boolean countSilence = waited || now - lastCounted >= pace.periodNanos();
        if (countSilence) lastCounted = now;
        attendance.readAhead();
        attendance.receive(input);
        attendance.dropTheLost(
                match.phase() == Phase.RUNNING ? info.inputTimeoutTicks() : patience, patience, countSilence);
        if (!crashed) advance(seatsChanged);
        attendance.send();
        live.orders.answer(match);
        long took = System.nanoTime() - now;
        meter.ticked(took, now - due > pace.periodNanos());
        if (match.phase() == Phase.RUNNING) tickTimes.accept(took);
        if (meter.ticks() % Math.max(1, info.tickRate() / 4) == 0) live.seats().expire();
        if (meter.ticks() % info.tickRate() == 0) live.publish(meter.read(match.costs()));
    }

    private void advance(boolean seatsChanged) {
        if (live.orders.takeStep()) match.step();
        else match.applyChanges();
        if (seatsChanged && match.phase() == Phase.RUNNING) publishRoster();
        // Also once a second, since the game may move players.
        if (seatsChanged || meter.ticks() % info.tickRate() == 0) publishLineup();
    }

    private MatchReport publishRoster() {
        if (match.playedCount() >= MAX_PLAYED) live.seats().stopAdmitting();
        MatchReport report = live.closing.update(match.unranked(), attendance.people());
        publishStatus();
        return report;
    }

    private void publishLineup() {
        if (!info.schema().teams().isEmpty()) live.publish(attendance.lineup());
    }

    private void publishStatus() {
        var startedAt = live.report().map(MatchReport::startedAt).orElse(null);
        live.publish(new LiveMatch.Status(match.phase(), match.botCount(), startedAt));
    }
}
