package cabinet.server.match;

import cabinet.engine.Phase;
import cabinet.engine.Stay;
import cabinet.engine.match.Match;
import cabinet.engine.record.StayTape;
import cabinet.engine.replication.Viewer;
import cabinet.server.identity.Guest;
import cabinet.server.seat.SavedSeat;
import cabinet.server.seat.Seat;
import cabinet.wire.Outcome;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Sees each person's stay in an endless match taped and recorded, on the match's thread. In any other match it does nothing. */
final class Stays {
    /** A stay that ended this shortly before its host did may not have been recorded. */
    private static final int UNSURE_SECONDS = 5;

    private record Visitor(String stayId, Guest guest) {}

    private final LiveMatch live;
    private final Match match;
    private final MatchServices services;
    private final boolean endless;

    // By the number that the match knows a person by.
    private final Map<Integer, Visitor> visitors = new HashMap<>();
    private final Map<Integer, Viewer> untaped = new HashMap<>();
    private final Map<Integer, StayTape> tapes = new HashMap<>();

    Stays(LiveMatch live, Match match, MatchServices services) {
        this.live = live;
        this.match = match;
        this.services = services;
        this.endless = live.gameVersion().info().isEndless();
    }

    void begin(Viewer viewer, int serial, Guest guest) {
        if (!endless) return;
        visitors.put(viewer.person(), new Visitor(Seat.stayId(live.matchId(), serial), guest));
        untaped.put(viewer.person(), viewer);
    }

    /** For somebody who was refused, or left before the start. */
    void forget(int person) {
        visitors.remove(person);
        untaped.remove(person);
    }

    /** After a rerun, which has gone through every stay so far once more. */
    void recordLastOf(SavedMatch saved) {
        int since = match.world().tick()
                - UNSURE_SECONDS * live.gameVersion().info().tickRate();
        for (Stay stay : match.takeStays()) {
            SavedSeat seat = saved.seatOf(stay.person());
            if (stay.toTick() >= since) {
                var unused = record(
                        stay,
                        new Visitor(
                                Seat.stayId(live.matchId(), seat.serial()),
                                seat.request().guest()),
                        Outcome.FINISHED);
            }
        }
    }

    /** Once a tick's packets have been sent. */
    void afterTick() {
        if (!endless || match.phase() == Phase.WAITING) return;
        for (Stay stay : match.takeStays()) {
            var unused = end(stay, Outcome.FINISHED);
        }
        if (match.phase() != Phase.RUNNING) return;
        if (!untaped.isEmpty()) beginTapes();
        for (StayTape tape : tapes.values()) tape.endTick(match.tick());
    }

    /** Ends those of all who are still there, as the match has ended. Completes when they would survive a crash of the host. */
    CompletableFuture<Void> endAll(List<Stay> open, Outcome outcome) {
        afterTick();
        return CompletableFuture.allOf(
                open.stream().map(stay -> end(stay, outcome)).toArray(CompletableFuture<?>[]::new));
    }

    /** Hands over the rest of each tape, for a match that goes on elsewhere. */
    void finishTapes() {
        tapes.values().forEach(StayTape::finish);
    }

    private void beginTapes() {
        untaped.forEach((person, viewer) -> {
            if (match.playerIdOf(person).isEmpty()) return;
            String stayId = Objects.requireNonNull(visitors.get(person)).stayId;
            tapes.put(
                    person,
                    match.record(
                            viewer,
                            services.listener()
                                    .stayBegan(stayId, live.matchId(), live.journal.epoch(), live.gameVersion())));
        });
        untaped.keySet().removeAll(tapes.keySet());
    }

    private CompletableFuture<Void> end(Stay stay, Outcome outcome) {
        Visitor visitor = visitors.get(stay.person());
        forget(stay.person());
        Optional.ofNullable(tapes.remove(stay.person())).ifPresent(StayTape::finish);
        return visitor == null ? CompletableFuture.completedFuture(null) : record(stay, visitor, outcome);
    }

    private CompletableFuture<Void> record(Stay stay, Visitor visitor, Outcome outcome) {
        MatchReport whole = live.report().orElseThrow();
        Instant now = services.clock().instant();
        long millis = 1000L
                * (stay.toTick() - stay.fromTick())
                / live.gameVersion().info().tickRate();
        return services.listener()
                .stayEnded(new MatchReport(
                        visitor.stayId,
                        whole.gameVersion(),
                        whole.room(),
                        false,
                        whole.seed(),
                        whole.options(),
                        now.minusMillis(millis),
                        List.of(stay.standing()),
                        Map.of(stay.standing().player(), visitor.guest),
                        new MatchReport.Ending(now, outcome, null),
                        new MatchReport.StayIn(live.matchId(), stay.among())));
    }
}
