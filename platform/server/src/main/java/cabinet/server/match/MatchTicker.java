package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.match.Match;
import cabinet.engine.rules.GameInfo;
import cabinet.server.seat.Inbox;
import cabinet.server.seat.Seat;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/** Runs a match's ticks, each at its time: input in, a step, packets out, and the snapshots for other threads. */
final class MatchTicker {
    /** A match that people join and leave takes no more after this many, since all stay in its standings. */
    private static final int MAX_PLAYED = 2_000;

    private static final int NOT_STILL = -1;

    final SeatedViewers viewers;

    private final LiveMatch live;
    private final Match match;
    private final GameInfo info;
    private final TickCounts counts;
    private final LongConsumer tickTimes;
    private final MatchStatsCounter stats = new MatchStatsCounter();
    private final TickSchedule schedule;
    private final TickClock clock;
    private final GameCodeMarks marks;
    private long lastCounted;
    private boolean crashed;

    MatchTicker(LiveMatch live, Match match, MatchServices services, TickSchedule schedule, TickCounts counts) {
        this.live = live;
        this.match = match;
        this.info = live.gameVersion().info();
        this.counts = counts;
        this.tickTimes = services.tickTimes().of(info.id());
        this.viewers = new SeatedViewers(match, live, services, stats);
        this.schedule = schedule;
        this.clock = services.tickClock();
        this.marks = services.marks();
        this.lastCounted = clock.nanos();
    }

    void tick() {
        tick(NOT_STILL);
    }

    /** A tick in which no time passes for the game or for the seats. See {@link Match#standStill}. */
    void standStill(int seconds) {
        tick(seconds);
    }

    /** Lets a tick's time go by, and does nothing in it. */
    void skipTick() {
        long now = clock.nanos();
        parkUntil(schedule.next(now), now);
    }

    /** Runs extra ticks of a match that nobody attends. */
    void hurry(FastForward fastForward) {
        enterGame();
        fastForward.run(match, schedule, counts);
        leaveGame();
    }

    /** From now on none of the game's code runs. */
    void noteCrash() {
        crashed = true;
        leaveGame();
    }

    /** Until {@link #leaveGame}, the death of the process is held against this match. */
    void enterGame() {
        marks.enter(live.seats().game(), live.tag);
    }

    void leaveGame() {
        marks.leave(live.seats().game());
    }

    MatchReport publishRoster() {
        if (match.playedCount() >= MAX_PLAYED) live.seats().stopAdmitting();
        MatchReport report = live.reporter.update(match.unranked(), viewers.people());
        publishStatus();
        return report;
    }

    void publishLineup() {
        if (!info.schema().teams().isEmpty()) live.publish(viewers.lineup());
    }

    /** Returns whether the game has turns and waits for none of the people who have a seat. */
    boolean publishTurns() {
        Optional<Set<Seat>> turns = viewers.withTheTurn();
        turns.ifPresent(live::publishTurns);
        return turns.filter(Set::isEmpty).isPresent();
    }

    void publishStatus() {
        var startedAt = live.report().map(MatchReport::startedAt).orElse(null);
        live.publish(new LiveMatch.Status(match.phase(), match.botCount(), startedAt));
    }

    private void tick(int stillFor) {
        long before = clock.nanos();
        long due = schedule.next(before);
        long now = parkUntil(due, before);
        // A match that gives way has lost its seats, and the game must not take that for its players leaving.
        if (match.phase() == Phase.RUNNING && live.control.stop() != null) return;
        if (match.phase() != Phase.ENDED && live.journal.ownership() != MatchJournal.Ownership.SURE) return;
        Inbox.TickPackets input = live.seats().inbox().take();
        boolean seatsChanged = viewers.catchUp();
        int lenientTimeout = Math.max(info.inputTimeoutTicks(), GameInfo.INPUT_TIMEOUT_SECONDS * info.tickRate());
        boolean playing = match.phase() == Phase.RUNNING && stillFor == NOT_STILL;
        // Ticks run back to back leave clients no time to speak, but a match that is always behind must still count.
        boolean countSilence = due - before > 0 || now - lastCounted >= schedule.periodNanos();
        if (countSilence) lastCounted = now;
        viewers.readAhead();
        viewers.receive(input);
        viewers.dropLostConnections(playing ? info.inputTimeoutTicks() : lenientTimeout, lenientTimeout, countSilence);
        if (!crashed) advance(seatsChanged, stillFor);
        viewers.send();
        live.control.answer(match);

        long took = clock.nanos() - now;
        stats.ticked(took, now - due > schedule.periodNanos());
        if (playing) tickTimes.accept(took);
        if (stillFor == NOT_STILL && stats.ticks() % Math.max(1, info.tickRate() / 4) == 0) {
            live.seats().expire();
            viewers.saveEventNumbers();
        }
        if (stats.ticks() % info.tickRate() == 0) live.publish(stats.read(match.costs()));
    }

    /** Counts a tick, and returns the time at which it begins. */
    private long parkUntil(long due, long from) {
        long now = from;
        for (; due - now > 0; now = clock.nanos()) {
            // A plugin may have set the flag, which would turn this wait into a spin.
            Thread.interrupted();
            clock.park(due - now);
        }
        counts.regular.incrementAndGet();
        return now;
    }

    private void advance(boolean seatsChanged, int stillFor) {
        enterGame();
        if (stillFor != NOT_STILL) match.standStill(stillFor);
        else if (live.control.takeStep()) match.step();
        else match.applyChanges();
        boolean wholeSecond = stats.ticks() % info.tickRate() == 0;
        if (wholeSecond && match.phase() == Phase.RUNNING) publishTurns();
        leaveGame();
        live.saves.store(match);
        if (wholeSecond) viewers.forgetLeaversData();
        viewers.obeyRules();
        if (seatsChanged && match.phase() == Phase.RUNNING) publishRoster();
        // Also once a second, since the game may move players.
        if (seatsChanged || wholeSecond) publishLineup();
    }
}
